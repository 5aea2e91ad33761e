import { useSyncExternalStore } from 'react';

const narrow = matchMedia('(width < 700px)');

function watchWidth(onChange: () => void): () => void {
  narrow.addEventListener('change', onChange);
  return () => narrow.removeEventListener('change', onChange);
}

export function usePhone(): boolean {
  return useSyncExternalStore(watchWidth, () => narrow.matches);
}
