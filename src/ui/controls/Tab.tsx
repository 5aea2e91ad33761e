import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';

/** A click does not keep the focus, so that the arrow keys go on stepping the run. */
export function Tab({ value, children }: { readonly value: string; readonly children: ReactNode }) {
  return (
    <Tabs.Trigger
      className="tab"
      value={value}
      onClick={(event) => event.detail > 0 && event.currentTarget.blur()}
    >
      {children}
    </Tabs.Trigger>
  );
}
