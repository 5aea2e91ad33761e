import { Check } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

interface MenuProps {
  readonly trigger: ReactElement;
  readonly align?: 'start' | 'end';
  readonly onOpen?: () => void;
  readonly children: ReactNode;
}

export function Menu({ trigger, align = 'start', onOpen, children }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false} onOpenChange={(open) => open && onOpen?.()}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content className="popup" align={align} sideOffset={6} collisionPadding={8}>
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

interface Wording {
  readonly label: string;
  readonly detail?: string;
}

function ItemText({ label, detail }: Wording) {
  return (
    <span>
      <span>{label}</span> {detail && <small>{detail}</small>}
    </span>
  );
}

export function MenuItem({ onSelect, ...wording }: Wording & { readonly onSelect: () => void }) {
  return (
    <DropdownMenu.Item className="menu-item" onSelect={onSelect}>
      <ItemText {...wording} />
    </DropdownMenu.Item>
  );
}

/** Leaves the menu open, so that several can be chosen. */
export function MenuToggle({
  checked,
  onToggle,
  ...wording
}: Wording & { readonly checked: boolean; readonly onToggle: () => void }) {
  return (
    <DropdownMenu.CheckboxItem
      className="menu-item"
      checked={checked}
      onCheckedChange={onToggle}
      onSelect={(event) => event.preventDefault()}
    >
      <ItemText {...wording} />
      <span className="menu-check">{checked && <Check size={14} />}</span>
    </DropdownMenu.CheckboxItem>
  );
}

export function MenuHeading({ children }: { readonly children: string }) {
  return <DropdownMenu.Label className="menu-heading">{children}</DropdownMenu.Label>;
}

interface ChoicesProps<T> {
  readonly value: T;
  readonly choices: readonly (Wording & { readonly value: T })[];
  readonly onChoose: (value: T) => void;
}

export function MenuChoices<T extends string | number>({ value, choices, onChoose }: ChoicesProps<T>) {
  return (
    <DropdownMenu.RadioGroup value={String(value)}>
      {choices.map((choice) => (
        <DropdownMenu.RadioItem
          key={choice.value}
          className="menu-item"
          value={String(choice.value)}
          onSelect={() => onChoose(choice.value)}
        >
          <ItemText label={choice.label} detail={choice.detail} />
          <span className="menu-check">{choice.value === value && <Check size={14} />}</span>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}
