import { Keyboard } from 'lucide-react';
import { Popover } from 'radix-ui';
import { Fragment } from 'react';
import { COMMANDS, keyLabel } from '../commands';

export function ShortcutsButton() {
  return (
    <Popover.Root>
      <Popover.Trigger
        className="icon-button wide-only"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts"
      >
        <Keyboard size={17} />
      </Popover.Trigger>
      <Popover.Content className="popup card" aria-label="Keyboard shortcuts" align="end" sideOffset={6}>
        <h2>Keyboard shortcuts</h2>
        <dl className="shortcuts">
          {Object.values(COMMANDS).map(({ label, keys }) => (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>
                {keys.map((key) => (
                  <kbd key={key}>{keyLabel(key)}</kbd>
                ))}
              </dd>
            </Fragment>
          ))}
        </dl>
        <p className="muted">
          The F keys and Ctrl+Enter also work while you type. In the editor, Ctrl+M lets Tab move the focus
          out.
        </p>
      </Popover.Content>
    </Popover.Root>
  );
}
