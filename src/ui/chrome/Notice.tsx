import { X } from 'lucide-react';
import { HazardIcon } from '../controls/HazardIcon';
import { notify, useStore } from '../store/state';

export function Notice() {
  const notice = useStore((state) => state.notice);
  if (!notice) return null;
  return (
    <div className="notice" role="alert">
      <HazardIcon warning />
      <p>{notice}</p>
      <button className="icon-button" aria-label="Dismiss" onClick={() => notify('')}>
        <X size={15} />
      </button>
    </div>
  );
}
