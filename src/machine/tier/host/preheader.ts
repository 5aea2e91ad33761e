// Makes, before an innermost loop's first round, the checks that its quick copy leaves out.
import { highHalf } from '../operations/scalar';
import type { Node } from '../region/graph';
import { discard, goToIf, type Label, type Local, select, type Wasm, when } from '../wasm/code';
import { i32, i64 } from '../wasm/instructions';
import { overflows, valueOf } from './emit-nodes';
import { type Demand, type Foresight, isSum, type Term, type Window } from './foresight';
import { type Access, alignShiftOf, anyUnwritten, isOutside, markAllDirty, Range } from './memory';
import type { HostWriter } from './writer';

const LAST_ADDRESS = 0x7fffffff;

/** An index is in its window if it is less than `count` past `first`. */
interface Bounds {
  readonly first: Local;
  readonly count: Local;
}

export class Preheader {
  readonly code: Wasm[] = [];
  readonly bounds = new Map<Window, Bounds>();
  /** For an access through a term, its address. */
  readonly addresses = new Map<Access, Local>();
  /** For an access in a window, whether it needs the written bits. */
  readonly needsBits = new Map<Access, Local>();
  private readonly values = new Map<Term, Wasm>();
  /** The addresses of the terms that were loaded. */
  private readonly loaded: Local[] = [];

  /** If any check fails, it goes to `plain`. */
  constructor(
    private readonly w: HostWriter,
    { blocks, insights, demands, windows }: Foresight,
    private readonly plain: Label,
  ) {
    for (const insight of insights.values()) if (insight.is === 'term') this.valueOf(insight);
    for (const demand of demands) this.meet(demand);
    for (const window of windows) this.open(window);
    for (const node of blocks.flatMap(({ nodes }) => nodes)) this.keepApart(node);
  }

  /** A term is worked out when first asked for. */
  valueOf(term: Term): Wasm {
    const known = this.values.get(term);
    if (known !== undefined) return known;
    const { w } = this;
    const { from } = term;
    if (!('does' in from)) return w.get(from);
    const operands = term.operands.map((it) => this.valueOf(it));
    const value = w.scope.local(from.results[0].type);
    if (from.does === 'access') {
      const address = this.check(from, operands[0]);
      this.loaded.push(address);
      this.code.push(value.set(i64.load(address)));
    } else {
      this.code.push(value.set(valueOf(w, from, operands)));
      if (isSum(term)) this.failIf(overflows(w, from, operands, value));
    }
    this.values.set(term, value);
    return value;
  }

  private failIf(condition: Wasm): void {
    this.code.push(goToIf(condition, this.plain));
  }

  private meet({ origin, access, below }: Demand): void {
    if (access) this.addresses.set(access, this.check(access, this.valueOf(origin)));
    if (below) this.failIf(i64.geU(this.valueOf(origin), this.valueOf(below)));
  }

  /** Gives the address. */
  private check(access: Access, base: Wasm): Local {
    const { w } = this;
    const pointer = w.scope.local('i64');
    const address = w.scope.local();
    this.code.push(
      pointer.set(i64.add(base, BigInt(access.offset))),
      when(
        isOutside(0, w.rangeOf(access), pointer, access),
        goToIf(i32.isZero(w.refill(access, pointer)), this.plain),
      ),
      address.set(i32.wrap(pointer)),
    );
    this.failIf(anyUnwritten(access, address));
    if (access.kind === 'store') this.code.push(markAllDirty(access, address));
    return address;
  }

  private open(window: Window): void {
    const { w } = this;
    // How many bytes the least and the most index may add.
    const [least, most, limit] = w.scope.locals(3);
    const confine = (pointer: Wasm, first: Wasm, last: Wasm) => {
      const address = i32.wrap(pointer);
      this.failIf(i32.lt(address, 0));
      this.code.push(
        limit.set(i32.sub(first, address)),
        least.set(select(i32.gt(limit, least), limit, least)),
        limit.set(i32.sub(last, address)),
        most.set(select(i32.lt(limit, most), limit, most)),
      );
    };
    this.code.push(least.set(-LAST_ADDRESS), most.set(LAST_ADDRESS));
    for (const { origin, access, below } of window.demands) {
      const pointer = this.valueOf(origin);
      if (access) {
        const { start, first, last } = this.findRange(access, pointer);
        confine(start, first, last);
      } else if (below) {
        const end = this.valueOf(below);
        this.failIf(i32.or(highHalf(i64.xor(pointer, end)), i32.le(i32.wrap(end), 0)));
        confine(pointer, 0, i32.sub(i32.wrap(end), 1));
      } else if (!window.demands.some((it) => it.origin === origin && it.access?.offset === 0)) {
        confine(pointer, 0, LAST_ADDRESS);
      }
    }
    const { scale } = window;
    const [first, count] = w.scope.locals(2, 'i64');
    // Division rounds towards zero, and these must round inwards.
    const inwards = (bytes: Local, by: number, isOuter: Wasm) =>
      i64.extend(
        i32.add(i32.div(bytes, scale), select(i32.and(isOuter, i32.ne(i32.rem(bytes, scale), 0)), by, 0)),
      );
    this.code.push(
      first.set(inwards(least, 1, i32.gt(least, 0))),
      count.set(i64.add(i64.sub(inwards(most, -1, i32.lt(most, 0)), first), 1n)),
    );
    this.failIf(i64.le(count, 0n));
    this.bounds.set(window, { first, count });
  }

  /** Keeps the range that the access last used if it is of the same allocation, since the origin may be far from it. */
  private findRange(access: Access, origin: Wasm): { start: Local; first: Wasm; last: Wasm } {
    const { w } = this;
    const range = w.rangeOf(access);
    const start = w.scope.local('i64');
    const needsBits = w.scope.local();
    const field = (offset: number) => i32.load(0, range + offset);
    const isStale = i32.or(i32.isZero(field(Range.count)), i32.ne(field(Range.first + 4), highHalf(start)));
    const shift = alignShiftOf(access);
    this.code.push(
      start.set(i64.add(origin, BigInt(access.offset))),
      when(isStale, [discard(w.refill(access, start)), goToIf(isStale, this.plain)]),
      needsBits.set(i32.isZero(field(Range.written))),
    );
    this.failIf(i32.and(i32.sub(i32.wrap(start), field(Range.first)), (1 << shift) - 1));
    this.needsBits.set(access, needsBits);
    const first = field(Range.first);
    return { start, first, last: i32.add(first, i32.shl(i32.sub(field(Range.count), 1), shift)) };
  }

  /** No store may reach a term that was loaded. The quick copy never refills a range, so it is enough to look now. */
  private keepApart(node: Node): void {
    if (node.does !== 'access' || node.kind !== 'store' || this.loaded.length === 0) return;
    const field = (offset: number) => i32.load(0, this.w.rangeOf(node) + offset);
    const fixed = this.addresses.get(node);
    const [before, length] = this.w.scope.locals(2);
    this.code.push(
      before.set(i32.sub(fixed ?? field(Range.first), 7)),
      length.set(
        i32.add(fixed ? 0 : i32.shl(i32.sub(field(Range.count), 1), alignShiftOf(node)), node.bytes + 7),
      ),
    );
    for (const address of this.loaded) this.failIf(i32.ltU(i32.sub(address, before), length));
  }
}
