import type { Badge, EditorScene, GutterFlag, InlineValue } from '../../engine/scene/types';

/** What is shown at the end of one line of code. */
export interface LineNotes {
  readonly line: number;
  readonly values: readonly InlineValue[];
  readonly badges: readonly Badge[];
}

export function notesByLine(scene: EditorScene, file: number): LineNotes[] {
  const values = scene.values.filter((value) => value.file === file);
  const badges = scene.badges.filter((badge) => badge.file === file);
  return [...new Set([...values, ...badges].map(({ line }) => line))].map((line) => ({
    line,
    values: values.filter((value) => value.line === line),
    badges: badges.filter((badge) => badge.line === line),
  }));
}

/** About how many pixels the notes need, from the sizes in editor.css. */
export function widthOfNotes({ values, badges }: LineNotes): number {
  const widths = [
    ...values.map(({ name, value }) => 16 + 7.2 * `${name} = ${value}`.length),
    ...badges.map(
      ({ text, fraction, number }) => 24 + 6.4 * text.length + ((fraction ?? number) === undefined ? 0 : 16),
    ),
  ];
  return widths.reduce((sum, width) => sum + width, 0);
}

/** The flag to keep in sight. A copy or a kernel's start is no one's step. */
export function leadingFlag(flags: readonly GutterFlag[]): GutterFlag | undefined {
  return (
    flags.find(({ state }) => state === 'stepped') ??
    flags.find(({ side, state }) => side === 'device' && state !== 'exited') ??
    flags.at(0)
  );
}
