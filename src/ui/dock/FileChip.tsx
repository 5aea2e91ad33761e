import type { ReactNode } from 'react';
import { formatSize } from '../wording';

interface Props {
  readonly name: string;
  readonly size: number;
  readonly action: string;
  readonly onAction: () => void;
  /** The action's icon. */
  readonly children: ReactNode;
}

export function FileChip({ name, size, action, onAction, children }: Props) {
  return (
    <span className="file-chip">
      <code>{name}</code>
      <span className="muted">{formatSize(size)}</span>
      <button
        className="icon-button small"
        aria-label={`${action} ${name}`}
        title={action}
        onClick={onAction}
      >
        {children}
      </button>
    </span>
  );
}
