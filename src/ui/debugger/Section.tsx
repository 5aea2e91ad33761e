import { X } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  readonly label: string;
  /** Stands in for the label on screen. */
  readonly heading?: ReactNode;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Section({ label, heading = label, tools, children }: Props) {
  return (
    <section className="inspector-section" aria-label={label}>
      <div className="inspector-heading">
        <h2>{heading}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

export function RemoveButton({ label, onClick }: { readonly label: string; readonly onClick: () => void }) {
  return (
    <button className="icon-button small" aria-label={label} title={label} onClick={onClick}>
      <X size={13} />
    </button>
  );
}
