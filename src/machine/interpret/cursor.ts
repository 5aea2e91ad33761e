import type { Span } from '../../ir/span';
import type { Code, Op, Place } from '../code/op';
import { SOURCE, UNWRITTEN } from '../code/registers';
import type { Evidence, HazardKind } from '../finding';
import { countLanes, firstLane } from '../lanes';
import type { Machine } from '../machine';
import { unwrittenIn } from '../memory/written';
import type { LaneGroup, LaneMask, Warp } from '../state';
import { createGroup, createWarp, threadOf } from '../warp';

/** The lanes that are running, and the op that they are at. */
export class Cursor {
  warp: Warp = createWarp(-1, null, 0, 0);
  group: LaneGroup = createGroup(0, 0, 0);

  constructor(readonly machine: Machine) {}

  get code(): Code {
    return this.machine.frames.codeOf(this.group.frame);
  }

  get op(): Op {
    return this.code.ops[this.group.pc];
  }

  get studentSite(): number {
    return this.machine.frames.studentSite(this.group.frame, this.op);
  }

  get studentSpan(): Span | undefined {
    return this.machine.program.spanAt(this.studentSite) ?? this.warp.block?.grid.span;
  }

  /** A register's word index. */
  at({ offset, inFrame }: Place, frame = this.group.frame): number {
    return offset + ((frame >>> 2) & inFrame);
  }

  report(kind: HazardKind, lanes: LaneMask, evidence: () => Evidence, span = this.studentSpan): void {
    const { machine, warp } = this;
    const describe = () => ({
      evidence: evidence(),
      thread: threadOf(warp, firstLane(lanes), machine.program),
    });
    machine.report(kind, span, describe, countLanes(lanes));
  }

  /** Whether a register's unwritten lanes were read by a shuffle from lanes that took no part. */
  isFromShuffle(register: number): boolean {
    const source = this.machine.arena.i32[register + SOURCE];
    return source < 0 && this.machine.program.sites.at(~source)?.instruction.op === 'collective';
  }

  /** Reports the lanes whose value in this register was never written. */
  use(register: number, mask: LaneMask): void {
    const { arena, memory, program } = this.machine;
    const lanes = arena.i32[register + UNWRITTEN] & mask;
    if (lanes === 0) return;
    // One mistake gives one report, so from here on the value counts as written.
    arena.i32[register + UNWRITTEN] &= ~lanes;
    const source = arena.i32[register + SOURCE];
    const site = source < 0 ? program.sites.at(~source) : undefined;
    if (site?.instruction.op === 'collective') {
      const evidence: Evidence = { type: 'mask', problem: 'source-outside', mask, lanes };
      const { span } = site.instruction;
      return this.report(
        'bad-warp-mask',
        lanes,
        () => evidence,
        program.isLibrary(span) ? this.studentSpan : span,
      );
    }
    this.report('uninitialized-read', lanes, () => {
      if (!site) return unwrittenIn(arena.u8, memory.describe(source));
      const { instruction, function: owner } = site;
      const variable = owner.variables.find(
        ({ home }) =>
          instruction.op === 'undefine' && home.kind === 'register' && home.register === instruction.dest,
      );
      return { type: 'unwritten', name: variable?.name, from: owner.library ? undefined : instruction.span };
    });
  }
}
