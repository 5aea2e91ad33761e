import { useProgress } from './progress';

export function StorageTrouble() {
  const trouble = useProgress((state) => state.trouble);
  return (
    trouble && (
      <p className="storage-trouble" role="status">
        Your progress and drafts will be lost when this tab closes, because {trouble}.
      </p>
    )
  );
}
