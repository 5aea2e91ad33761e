import type { CodeScene, ProgramOutline } from '../../../engine/scene/code/types';
import type { Fix } from '../../../ir/diagnostic';
import type { Span } from '../../../ir/span';

export interface PaneProps {
  readonly outline: ProgramOutline;
  /** Absent while there is no run, or only an old one. */
  readonly code?: CodeScene;
  /** The function that the student or a lesson has chosen. */
  readonly chosen?: string;
  /** The project's, which change before the outline does. */
  readonly chosenTargets?: readonly string[];
  readonly asText: boolean;
  readonly onChoose: (name: string) => void;
  readonly onReveal: (span: Span) => void;
  readonly onFix: (fix: Fix) => void;
  readonly onTargets: (targets: string[]) => void;
}
