import type { Scene, Selection } from '../../engine/scene/types';

export interface ViewProps {
  readonly scene: Scene;
  readonly selection: Selection;
  /** Gives the whole new selection. */
  readonly onSelect: (selection: Selection) => void;
  readonly onSeek: (step: number) => void;
  /** Goes to the step that was running at this modelled time. */
  readonly onSeekTime: (ns: number) => void;
}
