import { expect, test } from 'vitest';
import { compileProgram, Session } from '../../src/engine';
import { fingerprint } from './compare';
import { generateProgram } from './generate';

// For a longer search: WARPWALK_TIER_SEEDS=2000 npx vitest run tests/tier/generated
const SEEDS = Number(process.env.WARPWALK_TIER_SEEDS ?? 24);

test.each(Array.from({ length: SEEDS }, (_, seed) => seed + 1))(
  'both tiers agree on generated program %i',
  (seed) => {
    const { module } = compileProgram({ files: [{ name: 'main.cu', text: generateProgram(seed) }] });
    // A few interleaved turns leave warps anywhere in the code for the compiled tier to take over.
    const options = { rewindable: false, seed: seed % 3, interleavedTurns: [0, 0, 7, 40][seed % 4] };
    const run = (tier, steps) => {
      const session = new Session(module, { ...options, tier });
      return { result: fingerprint(session, steps), compiled: session.system.machine.tier.instructions };
    };
    const [interpreted, compiled] = [run('never'), run('always')];
    expect(compiled.result).toEqual(interpreted.result);
    expect(interpreted.compiled).toBe(0);
    expect(compiled.compiled).toBeGreaterThan(0);
  },
);
