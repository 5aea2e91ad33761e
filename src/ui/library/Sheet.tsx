import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import type { ReactNode } from 'react';
import './library.css';

interface Props {
  readonly title: string;
  readonly description: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A dialog that holds a list. */
export function Sheet({ title, description, onClose, children }: Props) {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="sheet-overlay" />
        <Dialog.Content
          className="sheet"
          onEscapeKeyDown={(event) => {
            // In a name field, Escape only gives up the renaming.
            if (event.target instanceof Element && event.target.matches('.name-field'))
              event.preventDefault();
          }}
          onKeyDown={(event) => event.stopPropagation()}
        >
          <div className="sheet-heading">
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description className="muted">{description}</Dialog.Description>
          </div>
          {children}
          <Dialog.Close className="icon-button sheet-close" aria-label="Close">
            <X size={16} />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** Appears once a list is too long to take in at a glance. */
export function Filter({
  count,
  onChange,
}: {
  readonly count: number;
  readonly onChange: (text: string) => void;
}) {
  if (count <= 8) return null;
  return (
    <input
      className="field sheet-filter"
      type="search"
      aria-label="Find a program"
      placeholder="Find a program"
      onChange={(event) => onChange(event.target.value.toLowerCase())}
    />
  );
}
