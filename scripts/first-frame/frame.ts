// What the page would hold once the first example had run, and reached its kernel.
import { createProject } from '../../src/share';
import { FIRST_EXAMPLE } from '../../src/ui/examples';
import type { Preview } from '../../src/ui/store/run';
import { createEngineApi } from '../../src/worker/api';

const { id, title, text, view } = FIRST_EXAMPLE;
const engine = createEngineApi();
engine.start(createProject(title, [{ name: `${id}.cu`, text }], 'toy'));
while (engine.advance());
const { step } = engine.stepOfMoment({ kind: 'kernel-start' });

export const preview: Preview = {
  ...engine.frame({ step, view, selection: {} }, false),
  step,
  run: { ...engine.progress(), elapsedMs: 0 },
};
