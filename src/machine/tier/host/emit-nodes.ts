// Writes a host loop's nodes and endings, with every check in its place.
import { IndexKind, type Op } from '../../code/op';
import { addTo, Control, Fixed, read, VECTOR_BYTES, write } from '../area';
import { goesBack, progressOf, wouldName } from '../bookkeeping';
import { arrayFlags } from '../homes';
import { ELEMENT_ADDRESSES, elementFunction } from '../local-arrays';
import { regroup } from '../operations/parts';
import {
  fromBits,
  highHalf,
  isSafeDivisor,
  joinHalves,
  loadAs,
  storeAs,
  toBits,
  wideIndex,
} from '../operations/scalar';
import {
  type Block,
  type Input,
  isValue,
  type Node,
  type NodeThat,
  opAt,
  roomFor,
  SLOT_ADDRESS,
  unitsOf,
} from '../region/graph';
import { block, discard, goTo, goToIf, type Local, type Wasm, when } from '../wasm/code';
import { i32, i64, SCALARS } from '../wasm/instructions';
import { type Access, anyUnwritten, isOutside, markAllDirty, markAllWritten, Range } from './memory';
import type { HostWriter } from './writer';

const DIVISIONS = new Set(['div', 'divU', 'rem', 'remU']);

/** An integer division, unless it is by a constant other than 0 and -1. */
export function mayTrap({ at, inputs: [, divisor] }: Node): boolean {
  const { instruction } = opAt(at);
  if (instruction.op !== 'binary' || !DIVISIONS.has(instruction.operator)) return false;
  return divisor.type.startsWith('i') && (isValue(divisor) || !isSafeDivisor(divisor.literal));
}

/** `taken` is the index of the only target that can be next, if that is known. */
export function writeEnding(w: HostWriter, from: Block, jump: (target: Block) => Wasm, taken?: number): Wasm {
  const { ending } = from;
  const { at, targets, input } = ending;
  const op = opAt(at);
  const spins = op.maySpin && ending.does !== 'switch';
  const code = [];
  if (targets.some((target) => goesBack(ending, target))) {
    const spent = w.progress.wouldReach(w.owed + progressOf(from), w.mostTicks);
    code.push(w.leaveIf(spins ? i32.or(spent, i32.le(read(Control.probeIn), 1)) : spent, at));
  }
  w.owed += progressOf(from);
  w.steps = 0;
  const jumpTo = (index: number) => [
    spins && goesBack(ending, targets[index]) ? addTo(Control.probeIn, -1) : [],
    jump(targets[index]),
  ];
  if (input && taken === undefined) {
    if (ending.does === 'branch') code.push(when(w.get(input), jumpTo(0)));
    [...(op.cases?.keys() ?? [])].forEach((value, index) =>
      code.push(when(SCALARS[input.type].eq(w.get(input), value), jumpTo(index))),
    );
  }
  return [code, targets.length > 0 ? jumpTo(taken ?? targets.length - 1) : []];
}

export function writeNode(w: HostWriter, node: Node): Wasm {
  const { at, inputs, results } = node;
  const operands = inputs.map((input) => w.get(input));
  const [result] = results;
  switch (node.does) {
    case 'step':
      w.steps++;
      return [];
    case 'compute':
      return writeCompute(w, node);
    case 'move':
    case 'low':
    case 'high':
    case 'join':
    case 'extract':
    case 'pack':
      return w.set(result, valueOf(w, node, operands));
    case 'undefine':
      return w.books.undefine(node);
    case 'test':
      return isValue(inputs[0]) ? w.leaveIf(w.books.anyOf(inputs[0].flag), at) : [];
    case 'access':
      return writeAccess(w, node);
    case 'element':
      return writeElement(w, node);
    case 'carry':
      return w.books.carry(node).code;
    case 'beginSlot':
      return [w.books.beginSlot(node), w.set(result, BigInt(SLOT_ADDRESS))];
    case 'endSlot':
      return [
        w.books.holdersOf(node).map((alive) => w.leaveIf(w.books.anyOf(alive), at)),
        w.books.endSlot(node),
      ];
    case 'label':
      return w.leaveIf(wouldName(w.scope.module)(highHalf(operands[0]), i32.wrap(operands[0])), at);
    case 'expect':
      // The interpreter may end its turn at such a call.
      return w.leaveIf(i32.or(i64.ne(...operands), w.progress.wouldReach(w.owed, w.mostTicks)), at);
    case 'commit':
      return [];
    default:
      return w.leave(at);
  }
}

/** What a node that only works out a value gives, unchecked. */
export function valueOf(w: HostWriter, node: Node, operands: readonly Wasm[]): Wasm {
  const { does, at, inputs, results } = node;
  const [a, b] = operands;
  const op = opAt(at);
  if (does === 'compute')
    return op.instruction.op === 'pointerAdd' ? addToPointer(op, a, b) : w.scalars.compute(op, operands);
  if (does === 'join') return fromBits(results[0].type, joinHalves(a, b));
  const bits = toBits(inputs[0].type, a);
  if (node.does === 'extract' || node.does === 'pack') return regroup(i32, node, operands.with(0, bits));
  if (does !== 'move') return (does === 'low' ? i32.wrap : highHalf)(bits);
  return inputs[0].type === results[0].type ? a : fromBits(results[0].type, bits);
}

function addToPointer(op: Op, pointer: Wasm, index: Wasm): Wasm {
  return i64.add(pointer, i64.mul(wideIndex(op, index), BigInt(op.immediate)));
}

/** Whether a `pointerAdd`'s sum has left its 32 bits, which is for the interpreter to poison. */
export function overflows(w: HostWriter, node: Node, [pointer, index]: readonly Wasm[], sum: Wasm): Wasm {
  const carried = i64.xor(sum, pointer);
  // A 64-bit index that was an `int` cannot wrap the product.
  const widened = w.onlyDefinitionOf(node.inputs[1]);
  const isSmall =
    widened?.inputs.length === 1 &&
    opAt(widened.at).instruction.op === 'convert' &&
    widened.inputs[0].type === 'i32';
  const mayWrap = opAt(node.at).flags === IndexKind.Wide && !isSmall;
  return highHalf(mayWrap ? i64.or(carried, i64.add(index, 1n << 31n)) : carried);
}

function writeCompute(w: HostWriter, node: NodeThat<'compute'>): Wasm {
  const { at, inputs, results } = node;
  const op = opAt(at);
  const { instruction } = op;
  const operands = inputs.map((input) => w.get(input));
  const value = valueOf(w, node, operands);
  if (instruction.op === 'pointerAdd') {
    const sum = w.scope.local('i64');
    return [w.leaveIf(overflows(w, node, operands, sum.tee(value)), at), w.set(results[0], sum)];
  }
  const [integers, one] = op.resultType === 'i64' ? [i64, 1n] : [i32, 1];
  const check = mayTrap(node) ? w.leaveIf(integers.leU(integers.add(operands[1], one), one), at) : [];
  return [check, results.length > 0 ? w.set(results[0], value) : discard(value)];
}

/** The load or store itself. */
export function writeMoves(w: HostWriter, access: Access, address: Local): Wasm {
  const { kind, inputs, results } = access;
  return unitsOf(access).map(({ type, offset }, index) =>
    kind === 'load'
      ? w.set(results[index], loadAs(type, address, offset))
      : [storeAs(type, address, w.get(inputs[index + 1]), offset), w.changed.set(1)],
  );
}

function writeAccess(w: HostWriter, access: Access): Wasm {
  const { kind, inputs, offset, at } = access;
  const range = w.rangeOf(access);
  const address = w.scope.local();
  const pointer = w.scope.local('i64');
  const unwritten = anyUnwritten(access, address);
  const fixed = unchanging(w, inputs[0]);
  if (fixed !== undefined) {
    // Compiled code never frees memory or unwrites it, so one check serves the whole loop.
    w.prologue.push(
      when(w.refill(access, pointer.tee(i64.add(fixed, BigInt(offset)))), [
        address.set(i32.wrap(pointer)),
        when(unwritten, address.set(0), kind === 'load' ? [] : markAllDirty(access, address)),
      ]),
    );
    return [w.leaveIf(i32.isZero(address), at), writeMoves(w, access, address)];
  }
  return [
    pointer.set(i64.add(w.get(inputs[0]), BigInt(offset))),
    address.set(i32.wrap(pointer)),
    block((done) => [
      block((failed) => [
        kind === 'load' ? goToIf(i32.isZero(isOutside(0, range, pointer, access, Range.written)), done) : [],
        when(isOutside(0, range, pointer, access), goToIf(i32.isZero(w.refill(access, pointer)), failed)),
        kind === 'load' ? goToIf(i32.isZero(unwritten), done) : goTo(done),
      ]),
      w.leave(at),
    ]),
    writeMoves(w, access, address),
    kind === 'load' ? [] : [markAllWritten(access, address), markAllDirty(access, address)],
  ];
}

/** A pointer's value, where that is known as the function begins and stays so. */
function unchanging(w: HostWriter, pointer: Input): Wasm | undefined {
  if (!isValue(pointer) || pointer.definitions === 0) return w.get(pointer);
  const node = w.onlyDefinitionOf(pointer);
  if (!node || pointer.flagged) return undefined;
  const [base, index] = node.inputs;
  const op = opAt(node.at);
  const isOffset = node.does === 'compute' && op.instruction.op === 'pointerAdd' && !isValue(index);
  const start = (node.does === 'move' || isOffset) && base.type === 'i64' ? unchanging(w, base) : undefined;
  return start === undefined || !isOffset ? start : addToPointer(op, start, w.get(index));
}

function writeElement(w: HostWriter, node: NodeThat<'element'>): Wasm {
  const { at, kind, slot, offset, type, inputs, results } = node;
  const [pointer, stored] = inputs;
  const wide = type === 'i64' || type === 'f64';
  const [low, high] = [Fixed.staging, Fixed.staging + VECTOR_BYTES];
  const element = elementFunction(w.scope.module, node);
  const reach = [
    write(Fixed.staging + ELEMENT_ADDRESSES * VECTOR_BYTES, i32.wrap(w.get(pointer))),
    w.leaveIf(
      i32.isZero(
        element(w.area + slot.home, w.area + arrayFlags(slot), roomFor(node), offset - SLOT_ADDRESS, 1),
      ),
      at,
    ),
  ];
  if (kind === 'load')
    return [
      reach,
      w.set(results[0], fromBits(results[0].type, wide ? joinHalves(read(low), read(high)) : read(low))),
    ];
  const bits = toBits(stored.type, w.get(stored));
  return [
    wide ? [write(low, i32.wrap(bits)), write(high, highHalf(bits))] : write(low, bits),
    reach,
    w.changed.set(1),
  ];
}
