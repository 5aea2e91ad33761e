import type { Interpreter } from './interpret/interpreter';

import { createCounters } from './counters';
import { FaultSignal } from './fault';
import { actorOf, volume, warpsPerBlock } from './lanes';
import type { Machine, Stop } from './machine';
import { blockSize } from './memory/heap';
import type { Pointer } from './memory/pointer';
import { orderByGridBarrier } from './races/ordering';
import { dropShadows, forgetAccesses } from './races/shadow';
import { createBlockOrder, createGridOrder } from './races/state';
import { type Block, type Grid, type LaunchShape, type Warp, WARP_SIZE } from './state';

import { beginTurn, createWarp, isRunnable, TURN_STATEMENTS } from './warp';

/** Launches of the student's kernels up to this size take turns, so that there is something to watch. */
const MOST_INTERLEAVED_WARPS = 128;
/** Nobody watches further, so after this many such turns a kernel's warps run without a break, which is faster. */
const MOST_INTERLEAVED_TURNS = 8192;

/** Compiled code is so much faster that it may run this many instructions more before a pause. */
const COMPILED_OVERRUN = 1 << 17;

/** Places blocks on SMs and chooses the warp that runs. The choice depends only on the launch and the seed. */
export class GridScheduler {
  constructor(
    private readonly machine: Machine,
    private readonly interpreter: Interpreter,
    private readonly mostInterleavedTurns = MOST_INTERLEAVED_TURNS,
  ) {}

  start(shape: LaunchShape, packet: Pointer): Grid {
    const { state, program } = this.machine;
    const blockCount = volume(shape.gridDim);
    const places = Math.min(blockCount, shape.smCount * shape.blocksPerSm);
    const { kernel, gridDim, blockDim, dynamicSharedBytes, smCount, blocksPerSm, cooperative, span } = shape;
    // Spelled out, since spreading objects is slow, and a program may launch very often.
    const grid: Grid = {
      kernel,
      gridDim,
      blockDim,
      dynamicSharedBytes,
      smCount,
      blocksPerSm,
      cooperative,
      span,
      id: state.nextId++,
      packet,
      blockCount,
      interleaved:
        !program.functions[shape.kernel].library &&
        blockCount * warpsPerBlock(shape) <= MOST_INTERLEAVED_WARPS &&
        (state.interleavedTurns.get(shape.kernel) ?? 0) < this.mostInterleavedTurns,
      resident: [],
      nextBlock: 0,
      blocksDone: 0,
      nextPlace: this.random(places),
      running: null,
      liveThreads: blockCount * volume(shape.blockDim),
      threadsAtGridBarrier: 0,
      latestClock: 0,
      counters: createCounters(),
      countsBySite: new Map(),
      blockRuns: new Map(),
      addressesBySite: new Map(),
      longestWarp: 0,
      allWarps: 0,
      order: createGridOrder(),
    };
    for (let place = 0; place < places; place++) grid.resident.push(admitBlock(grid, place));
    state.grids.push(grid);
    return grid;
  }

  run(grid: Grid): Stop {
    let stop: Stop = 'fault';
    try {
      stop = this.runWarps(grid);
    } catch (error) {
      if (!(error instanceof FaultSignal)) throw error;
      this.machine.state.fault = { kind: error.kind, reason: error.message };
    }
    this.machine.tier.settle(grid);
    if (stop === 'done' || stop === 'halted' || stop === 'fault') this.finish(grid);
    return stop;
  }

  canRun({ resident }: Grid): boolean {
    const { changes } = this.machine.state;
    return resident.some(
      (block) => block && (block.warps.length === 0 || block.warps.some((w) => isRunnable(w, changes))),
    );
  }

  /** At a pause between steps: gives the next turn to this warp, if it can run. */
  handOver(grid: Grid, blockIndex: number, warpIndex: number): boolean {
    const place = grid.resident.findIndex((block) => block?.index === blockIndex);
    const block = grid.resident[place];
    if (!block) return false;
    if (block.warps.length === 0) this.begin(block);
    const warp = block.warps.at(warpIndex);
    if (!warp || !isRunnable(warp, this.machine.state.changes)) return false;
    if (grid.running) grid.running.active = null;
    grid.running = warp;
    grid.nextPlace = place;
    block.nextWarp = (warpIndex + 1) % block.warps.length;
    beginTurn(warp, grid.interleaved ? TURN_STATEMENTS : undefined);
    return true;
  }

  finish(grid: Grid): void {
    const { state, memory } = this.machine;
    for (const block of grid.resident) if (block) this.release(block);
    memory.free(grid.packet.id);
    dropShadows(memory, grid.order);
    state.grids = state.grids.filter((other) => other !== grid);
  }

  private runWarps(grid: Grid): Stop {
    const { machine } = this;
    const { state, tier } = machine;
    while (grid.blocksDone < grid.blockCount) {
      const fresh = grid.running ? null : grid.resident[grid.nextPlace];
      if (fresh?.warps.length === 0 && tier.wants(grid, 'fresh')) {
        if (state.instructions >= machine.instructionLimit + COMPILED_OVERRUN) return 'paused';
        this.runCompiled(grid);
        continue;
      }
      const warp = (grid.running ??= this.nextWarp(grid));
      if (!warp?.block) return 'waiting';
      const before = state.instructions;
      const stop = this.interpreter.run(warp);
      tier.noteInterpreted(grid, state.instructions - before);
      if (stop === 'hot') {
        tier.resume(warp.block, warp);
        if (warp.block.liveThreads === 0) this.moveOn(warp.block, false);
        continue;
      }
      if (stop === 'paused' || stop === 'halted' || stop === 'fault') return stop;
      grid.running = null;
      // A turn that ended between statements has left the warp's instructions short of its limit.
      const exhausted = stop === 'yield' && warp.turnStatements >= 0;
      this.moveOn(warp.block, exhausted, warp);
      if (exhausted) return 'yield';
    }
    return 'done';
  }

  private moveOn(block: Block, exhausted: boolean, last?: Warp): void {
    const { grid } = block;
    const wrapped = block.nextWarp === 0;
    if (block.liveThreads === 0) {
      if (last) this.machine.observer?.({ kind: 'block-done', actor: actorOf(last), mask: last.lanes });
      // A grid barrier does not wait for threads that have exited, and orders what they did.
      if (grid.cooperative) orderByGridBarrier(block);
      this.release(block);
      grid.blocksDone++;
      grid.resident[grid.nextPlace] = admitBlock(grid, grid.nextPlace);
    } else if (!exhausted && !(grid.interleaved && (wrapped || this.machine.seed !== 0))) {
      return;
    }
    grid.nextPlace =
      (grid.nextPlace + 1 + (grid.interleaved ? this.random(grid.resident.length) : 0)) %
      grid.resident.length;
  }

  private nextWarp(grid: Grid): Warp | null {
    const { changes } = this.machine.state;
    const { resident } = grid;
    for (
      let tried = 0;
      tried < resident.length;
      tried++, grid.nextPlace = (grid.nextPlace + 1) % resident.length
    ) {
      const block = resident[grid.nextPlace];
      if (!block) continue;
      if (block.warps.length === 0) this.begin(block);
      const { warps } = block;
      const first = block.nextWarp + (grid.interleaved ? this.random(warps.length) : 0);
      for (let i = first; i < first + warps.length; i++) {
        const warp = warps[i % warps.length];
        if (!isRunnable(warp, changes)) continue;
        block.nextWarp = (i + 1) % warps.length;
        if (grid.interleaved) this.countTurn(grid);
        beginTurn(warp, grid.interleaved ? TURN_STATEMENTS - this.random(TURN_STATEMENTS) : undefined);
        return warp;
      }
    }
    return null;
  }

  private countTurn(grid: Grid): void {
    const { interleavedTurns } = this.machine.state;
    const turns = (interleavedTurns.get(grid.kernel) ?? 0) + 1;
    interleavedTurns.set(grid.kernel, turns);
    grid.interleaved = turns < this.mostInterleavedTurns;
  }

  /** A block gets its state when it first runs, since a large GPU holds thousands. */
  private begin(block: Block): void {
    const { grid } = block;
    this.makeWarps(
      block,
      this.open(block, { warps: warpsPerBlock(grid), sharedSize: this.sharedSize(grid) }),
    );
    for (const warp of block.warps) this.machine.frames.enterFirst(warp, grid.kernel, [grid.packet]);
  }

  /** Runs blocks that have not begun. Most finish in compiled code and never need warps, so the next can take their state. */
  private runCompiled(grid: Grid): void {
    const { state, tier, instructionLimit } = this.machine;
    const { resident } = grid;
    const threads = volume(grid.blockDim);
    const shape = { warps: warpsPerBlock(grid), sharedSize: this.sharedSize(grid) };
    for (let block = resident[grid.nextPlace]; block?.warps.length === 0; block = resident[grid.nextPlace]) {
      const firstId = this.open(block, shape);
      if (!tier.runFresh(block)) {
        this.makeWarps(block, firstId);
        return tier.giveBack(block);
      }
      this.release(block);
      grid.blocksDone++;
      if (grid.nextBlock === grid.blockCount) resident[grid.nextPlace] = null;
      block.index = grid.nextBlock < grid.blockCount ? grid.nextBlock++ : block.index;
      block.liveThreads = threads;
      block.order.epoch = block.order.barrier = 0;
      if (++grid.nextPlace === resident.length) grid.nextPlace = 0;
      if (state.instructions >= instructionLimit + COMPILED_OVERRUN || !tier.hasStepsLeft) return;
    }
  }

  /** Gives the first warp's id. */
  private open(block: Block, { warps, sharedSize }: { warps: number; sharedSize: number }): number {
    const { state, memory } = this.machine;
    const { grid } = block;

    if (sharedSize > 0) block.shared = memory.scratch.takeCleared(sharedSize);
    block.nextWarp = this.random(warps);
    grid.counters.warps += warps;
    state.nextId += warps;
    return state.nextId - warps;
  }

  private makeWarps(block: Block, firstId: number): void {
    const threads = volume(block.grid.blockDim);
    for (let index = 0; index * WARP_SIZE < threads; index++) {
      const lanes = (-1 >>> (WARP_SIZE - Math.min(WARP_SIZE, threads - index * WARP_SIZE))) | 0;
      block.warps.push(createWarp(firstId + index, block, index, lanes));
    }
  }

  private release(block: Block): void {
    for (const warp of block.warps) this.machine.frames.unwindAll(warp);
    if (block.shared === 0) return;
    const { memory } = this.machine;
    const size = this.sharedSize(block.grid);
    forgetAccesses(memory, block.grid.order, block.shared, size);
    memory.scratch.give(block.shared, size);
    block.shared = 0;
  }

  private sharedSize({ kernel, dynamicSharedBytes }: Grid): number {
    const { sharedOffsets, dynamicSharedOffset } = this.machine.program.kernelLayout(kernel);
    return sharedOffsets.size === 0 ? 0 : blockSize(dynamicSharedOffset + dynamicSharedBytes);
  }

  /** Always 0 under seed 0. */
  private random(below: number): number {
    const { state, seed } = this.machine;
    if (seed === 0) return 0;
    state.random = (Math.imul(state.random, 1664525) + 1013904223) | 0;
    return Math.floor(((state.random >>> 8) / 2 ** 24) * below);
  }
}

function admitBlock(grid: Grid, place: number): Block | null {
  if (grid.nextBlock === grid.blockCount) return null;
  return {
    grid,
    index: grid.nextBlock++,
    sm: place % grid.smCount,
    warps: [],
    shared: 0,
    liveThreads: volume(grid.blockDim),
    threadsAtBarrier: 0,
    nextWarp: 0,
    order: createBlockOrder(),
  };
}
