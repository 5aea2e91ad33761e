import type { Warp } from '../state';

/** A dependent arithmetic instruction takes this long, which is what a thread that times itself mostly sees. */
const CYCLES_PER_INSTRUCTION = 4;
/** Reads at most this many instructions apart, for this many cycles on end, are a delay loop. */
const TIGHT_LOOP_INSTRUCTIONS = 16;
const LEAST_DELAY_CYCLES = 10_000;
const MOST_OVERSHOOT = 0.005;

/**
 * `uncounted` is the instructions so far of the running block, which are counted only as it ends. A delay loop is
 * hurried along by a share of what it has waited, so a billion cycles take a few thousand rounds.
 */
export function readClock({ clock, instructions, probe, block }: Warp, uncounted: number): number {
  let cycles = Math.max(
    (instructions + uncounted) * CYCLES_PER_INSTRUCTION + clock.skipped,
    clock.latest + 1,
  );
  if (instructions - clock.lastRead > TIGHT_LOOP_INSTRUCTIONS) clock.watchingSince = cycles;
  const waited = cycles - clock.watchingSince;
  if (waited > LEAST_DELAY_CYCLES && cycles < Number.MAX_SAFE_INTEGER / 2) {
    const skipped = Math.floor(waited * MOST_OVERSHOOT);
    clock.skipped += skipped;
    cycles += skipped;
  }
  clock.lastRead = instructions;
  clock.latest = cycles;
  if (probe) probe.interacted = true;
  if (block) block.grid.latestClock = Math.max(block.grid.latestClock, cycles);
  return cycles;
}
