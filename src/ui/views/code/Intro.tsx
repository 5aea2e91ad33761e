import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu, MenuChoices } from '../../controls/Menu';

interface ChoiceProps {
  readonly label: string;
  readonly value: string;
  readonly names: readonly string[];
  readonly onChoose: (name: string) => void;
}

/** A pane's one sentence, beside the choice of what it shows. */
export function Intro({ choice, children }: { readonly choice?: ChoiceProps; readonly children: ReactNode }) {
  return (
    <div className="c-intro">
      {choice && choice.names.length > 1 && (
        <Menu
          trigger={
            <button className="button small" aria-label={`${choice.label}: ${choice.value}`}>
              <code>{choice.value}</code> <ChevronDown size={13} className="muted" />
            </button>
          }
        >
          <MenuChoices
            value={choice.value}
            choices={choice.names.map((value) => ({ value, label: value }))}
            onChoose={choice.onChoose}
          />
        </Menu>
      )}
      <p>{children}</p>
    </div>
  );
}

export function Nothing({ title, children }: { readonly title: string; readonly children: ReactNode }) {
  return (
    <div className="c-nothing">
      <h2>{title}</h2>
      <p className="muted">{children}</p>
    </div>
  );
}
