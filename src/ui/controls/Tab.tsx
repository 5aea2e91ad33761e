import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';

interface Props {
  readonly value: string;
  readonly title?: string;
  readonly children: ReactNode;
}

/** A click does not keep the focus, so that the arrow keys go on stepping the run. */
export function Tab({ value, title, children }: Props) {
  return (
    <Tabs.Trigger
      className="tab"
      value={value}
      title={title}
      onClick={(event) => event.detail > 0 && event.currentTarget.blur()}
    >
      {children}
    </Tabs.Trigger>
  );
}
