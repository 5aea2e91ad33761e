import type { SpaceToken } from '../../compiler/assist/types';
import { SPACE_HUES } from '../../worker/client';
import type { EditorScene, GutterFlag, Hue } from '../../engine/scene/types';
import type { Span } from '../../ir/span';
import type { LineMark, LineRange } from './extras';
import { monaco } from './monaco';

type Decoration = monaco.editor.IModelDeltaDecoration;

export function colourName({ line, column, length, space }: SpaceToken): Decoration {
  return {
    range: new monaco.Range(line, column, line, column + length),
    options: {
      inlineClassName: `memory-name hue-${SPACE_HUES[space]}`,
      stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
    },
  };
}

function tint({ line, endLine }: Span | GutterFlag, hue: Hue): Decoration {
  return {
    range: new monaco.Range(line, 1, endLine, 1),
    options: {
      isWholeLine: true,
      className: `line-tint hue-${hue}`,
      marginClassName: `line-tint line-edge hue-${hue}`,
      lineNumberClassName: 'line-tint-number',
    },
  };
}

export function shadeLocked({ from, to }: LineRange): Decoration {
  return {
    range: new monaco.Range(from, 1, to, 1),
    options: { isWholeLine: true, className: 'locked-line', marginClassName: 'locked-line' },
  };
}

const HEAT_LEVELS = 4;

export function shadeHeat({ line, heat = 0 }: LineMark): Decoration {
  return {
    range: new monaco.Range(line, 1, line, 1),
    options: { isWholeLine: true, className: `line-heat heat-${Math.round(heat * HEAT_LEVELS)}` },
  };
}

/** The line that just stepped, the host's line, and the lines of any hazard found in this step. */
export function tintLines(scene: EditorScene, hazards: readonly Span[], file: number): Decoration[] {
  const flags = scene.flags.filter(
    (flag) => flag.file === file && (flag.state === 'stepped' || flag.side === 'host'),
  );
  const faults = hazards.filter((span) => span.file === file);
  return [
    ...flags
      .filter((flag) => !faults.some((span) => span.line === flag.line))
      .map((flag) => tint(flag, flag.side)),
    ...faults.map((span) => tint(span, 'hazard')),
  ];
}
