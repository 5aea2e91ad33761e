import { X } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { Boundary } from '../controls/Boundary';
import { usePage } from '../store/page';
import { useStore } from '../store/state';
import './help.css';
import { Palette } from './Palette';
import { setTouring, useHelp } from './store';

const TermTip = lazy(() => import('./TermTip'));
const Tour = lazy(() => import('./Tour'));

/** It covers nothing, and is not for someone who came by a link or for a lesson. */
export function TourInvitation() {
  const newcomer = useHelp((state) => state.newcomer);
  const browsing = useStore((state) => state.origin.kind === 'example');
  const inSandbox = usePage((state) => !state.Body);
  if (!newcomer || !browsing || !inSandbox) return null;
  return (
    <span className="tour-invitation hue-device">
      <button onClick={() => setTouring(true)}>New here? Take the tour</button>
      <button aria-label="No tour, thanks" onClick={() => setTouring(false)}>
        <X size={13} />
      </button>
    </span>
  );
}

/** The palette is not lazy, as keys typed while it loaded would be taken for shortcuts. */
export function Help() {
  const { palette, touring } = useHelp();
  const drawn = useStore((state) => state.runNumber > 0);
  return (
    <Boundary fallback={null} retryOn={palette}>
      {palette && <Palette />}
      <Suspense>{touring && <Tour />}</Suspense>
      <Suspense>{drawn && <TermTip />}</Suspense>
    </Boundary>
  );
}
