// Everything that is drawn at the ends of lines, from the step and from the rest of the page.
import { useMemo } from 'react';
import type { Hazard } from '../../analysis/hazards';
import type { EditorScene } from '../../engine/scene/types';
import { useProfileMarks } from '../profile/marks';
import { shownHazard } from '../store/hazards';
import { useStore } from '../store/state';
import type { LineMark } from './extras';

function hazardMarks({ places }: Hazard): LineMark[] {
  return places.flatMap(({ span, note }, index) =>
    span
      ? {
          file: span.file,
          line: span.line,
          badges: [
            {
              text: note.replaceAll('`', ''),
              hue: 'hazard',
              number: places.length > 1 ? index + 1 : undefined,
            },
          ],
        }
      : [],
  );
}

export function useLineMarks(): readonly LineMark[] {
  const profile = useProfileMarks((state) => state.marks);
  const hazard = useStore(shownHazard);
  return useMemo(() => [...profile, ...(hazard ? hazardMarks(hazard) : [])], [profile, hazard]);
}

/** A line's marks take the place of the step's own badge, and heat takes the place of all the step's notes. */
export function withMarks(scene: EditorScene, marks: readonly LineMark[]): EditorScene {
  const heated = marks.some(({ heat }) => heat !== undefined);
  const isFree = ({ file, line }: { file: number; line: number }) =>
    !heated && !marks.some((mark) => mark.file === file && mark.line === line);
  return {
    ...scene,
    values: scene.values.filter(isFree),
    badges: [
      ...scene.badges.filter(isFree),
      ...marks.flatMap(({ file, line, badges = [] }) => badges.map((badge) => ({ ...badge, file, line }))),
    ],
  };
}
