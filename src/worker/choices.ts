import { Session, type SessionOptions } from '../engine';
import { placeChoices } from '../engine/debug/choices';
import type { WarpChoice } from '../engine/history';
import type { Project } from '../share';
import { Run } from './run';

/** The latest choices, so that adding one does not place all the others again. */
let last:
  | { readonly program: string; readonly chosen: readonly string[]; readonly placed: readonly WarpChoice[] }
  | undefined;

function keyOf(project: Project): string {
  const inputFiles = project.inputFiles.map(({ name, bytes }) => [name, bytes.length]);
  return JSON.stringify({ ...project, title: undefined, choices: undefined, inputFiles });
}

/** The steps of the project's hand-chosen warps, as far as they are known without running it. */
export function knownChoices(project: Project): readonly WarpChoice[] {
  const { choices = [] } = project;
  if (choices.length === 0 || last?.program !== keyOf(project)) return [];
  const changed = last.chosen.findIndex((choice, index) => choice !== JSON.stringify(choices[index]));
  return changed < 0 ? last.placed : last.placed.slice(0, changed);
}

export function findChoices(
  module: Session['module'],
  options: SessionOptions,
  project: Project,
): readonly WarpChoice[] {
  const { choices: chosen = [] } = project;
  const placed = placeChoices(
    chosen,
    knownChoices(project),
    (choices) => new Run(new Session(module, { ...options, choices }), project),
  );
  last = { program: keyOf(project), chosen: chosen.map((choice) => JSON.stringify(choice)), placed };
  return placed;
}
