import { describe, expect, test } from 'vitest';
import { compileProgram, Session } from '../../src/engine';
import { fingerprint, threadsOf } from './compare';
import { generateProgram } from './generate';
import { generateLoops } from './generate-loops';

// For a longer search: WARPWALK_TIER_SEEDS=1000 npx vitest run tests/tier/generated
const SEEDS = Array.from({ length: Number(process.env.WARPWALK_TIER_SEEDS ?? 16) }, (_, index) => index + 1);

function runner(text, options) {
  const { module } = compileProgram({ files: [{ name: 'main.cu', text }] });
  return (tier, steps) => {
    const session = new Session(module, { ...options, rewindable: false, tier });
    const result = { ...fingerprint(session, steps), threads: threadsOf(session) };
    const compiled = session.system.machine.tier.instructions;
    session.release();
    return { result, compiled };
  };
}

describe('the two tiers agree', () => {
  test.each(SEEDS)('on generated program %i, at its end and part of the way', (seed) => {
    // A few interleaved turns leave warps anywhere in the code for the compiled tier to take over.
    const run = runner(generateProgram(seed), { seed: seed % 3, interleavedTurns: [0, 0, 7, 40][seed % 4] });
    const [interpreted, compiled] = [run('never'), run('always')];
    expect(compiled.result).toEqual(interpreted.result);
    expect(interpreted.compiled).toBe(0);
    expect(compiled.compiled).toBeGreaterThan(0);

    const { startStep, endStep } = interpreted.result.firstKernel;
    for (const steps of [Math.round(0.1 * startStep + 0.9 * endStep), interpreted.result.step - 40])
      expect(run('always', steps).result).toEqual(run('never', steps).result);
  });

  test.each(SEEDS.slice(SEEDS.length / 2))('on the host loops of seed %i', (seed) => {
    const run = runner(generateLoops(seed));
    const [interpreted, compiled] = [run('never'), run('always')];
    expect(compiled.result).toEqual(interpreted.result);
    expect(compiled.compiled).toBeGreaterThan(0);
    const halfway = interpreted.result.step >> 1;
    expect(run('always', halfway).result).toEqual(run('never', halfway).result);
  });
});
