// A newer release waits until every tab has closed, so a tab always finds the files of the release that it began with.
import { Workbox } from 'workbox-window';
import { hasUnsavedWork, saveIsSettled } from '../store/autosave';
import { notify } from '../store/state';
import { OPEN_TAB, useUpdate } from './start';

async function installNow(workbox: Workbox): Promise<void> {
  await saveIsSettled();
  const { held = [] } = await navigator.locks.query();
  if (hasUnsavedWork())
    return notify(
      'Your work is not saved, so Warpwalk will not reload. Use Share to keep it in a link first.',
    );
  if (held.filter(({ name }) => name === OPEN_TAB).length > 1)
    return notify('Close the other Warpwalk tabs first, because they still need this version.');
  workbox.addEventListener('controlling', () => location.reload());
  workbox.messageSkipWaiting();
}

export async function keepCopy(): Promise<void> {
  const workbox = new Workbox('./sw.js');
  workbox.addEventListener('waiting', () => useUpdate.setState({ install: () => void installNow(workbox) }));
  await workbox.register();
}
