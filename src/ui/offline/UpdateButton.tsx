import { RefreshCw } from 'lucide-react';
import { useUpdate } from './start';

export function UpdateButton() {
  const install = useUpdate((state) => state.install);
  return (
    install && (
      <button
        className="quiet-button"
        aria-label="Update"
        title="A new version is ready. Your work is kept."
        onClick={install}
      >
        <RefreshCw size={14} /> <span className="wide-only">Update</span>
      </button>
    )
  );
}
