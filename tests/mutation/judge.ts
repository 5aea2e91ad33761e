import { run } from '../support/run';

export { mutantsOf } from './mutants';

const directive = (source, name) =>
  [...source.matchAll(new RegExp(`^\\s*// ${name}: ?(.*)$`, 'gm'))].map(([, text]) => text);

/** `reported`, or why not. */
export function judge(source, recorded, maxInstructions) {
  const { status, stdout, hazards } = run(source, {
    maxInstructions,
    args: directive(source, 'args').flatMap((line) => line.trim().split(/\s+/)),
    stdin: directive(source, 'stdin')
      .map((line) => `${line}\n`)
      .join(''),
  });
  if (status === 'compile-error') return { verdict: 'invalid', hazards };
  if (hazards.length > 0) return { verdict: 'reported', hazards };
  if (status !== 'ok') return { verdict: status, hazards };
  return { verdict: stdout === recorded.stdout ? 'same output' : 'other output', hazards };
}
