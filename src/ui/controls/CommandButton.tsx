import type { ReactNode } from 'react';
import { type CommandName, COMMANDS, isEnabled, keyLabel } from '../commands';
import { useStore } from '../store/state';

interface Props {
  readonly command: CommandName;
  readonly className?: string;
  /** Replaces the command's own label, as Play and Pause do. */
  readonly label?: string;
  readonly children: ReactNode;
}

export function CommandButton({ command, className, label = COMMANDS[command].label, children }: Props) {
  const { keys, run } = COMMANDS[command];
  const enabled = useStore((state) => isEnabled(COMMANDS[command], state));
  return (
    <button
      className={className}
      aria-label={label}
      title={keys.length > 0 ? `${label} (${keyLabel(keys[0])})` : label}
      disabled={!enabled}
      onClick={run}
    >
      {children}
    </button>
  );
}
