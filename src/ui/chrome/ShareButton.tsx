import { Share } from 'lucide-react';
import { Popover } from 'radix-ui';
import { lazy, Suspense } from 'react';

const ShareCard = lazy(() => import('./ShareCard'));

export function ShareButton() {
  return (
    <Popover.Root>
      <Popover.Trigger className="button" aria-label="Share">
        <Share size={15} />
        <span className="wide-only">Share</span>
      </Popover.Trigger>
      <Popover.Content
        className="popup card"
        aria-label="Share"
        align="end"
        sideOffset={6}
        collisionPadding={8}
      >
        <Suspense>
          <ShareCard />
        </Suspense>
      </Popover.Content>
    </Popover.Root>
  );
}
