// Writes what a kernel's blocks do, other than reach memory and jump.
import type { SpecialValue } from '../../../ir/instruction';
import { CHUNK_BYTES, Control, Fixed, read, VECTOR_BYTES, write } from '../area';
import { wouldName } from '../bookkeeping';
import { fromWords, partsOf, toWords } from '../operations/chunk';
import { regroup } from '../operations/parts';
import { fromBits, highHalf, joinHalves, loadAs, toBits } from '../operations/scalar';
import { compareChunks, computeChunk } from '../operations/vector';
import {
  type Input,
  isCell,
  isUniform,
  isValue,
  type Node,
  type NodeThat,
  opAt,
  SLOT_ADDRESS,
} from '../region/graph';
import { stepsAlong } from '../threads';
import { type Wasm, when } from '../wasm/code';
import { i32, i32x4, v128 } from '../wasm/instructions';
import { eachLane } from '../wasm/loops';
import {
  eachParty,
  orderLanes,
  reductionFunction,
  shuffleFunction,
  Staged,
  stageResult,
} from './collectives';
import { WarpHead } from './records';
import type { KernelWriter } from './writer';

export function writeNode(w: KernelWriter, node: Node): void {
  const { at, inputs, results } = node;
  const [result] = results;
  switch (node.does) {
    case 'step':
      w.steps++;
      return;
    case 'compute':
      return writeCompute(w, node);
    case 'move':
    case 'low':
    case 'high':
    case 'join':
    case 'extract':
    case 'pack':
      // In the interpreter a cell is memory, and a store to it wakes spinning lanes.
      if (isCell(result)) w.add(write(Control.changed, 1));
      return node.does === 'extract' || node.does === 'pack' ? writeRegroup(w, node) : writeMove(w, node);
    case 'parameter':
      return w.assignScalar(result, loadAs(node.type, read(Control.packet), node.offset));
    case 'undefine':
      return w.add(w.books.undefine(node));
    case 'test':
      return isValue(inputs[0]) ? w.leaveIf(w.books.anyOf(inputs[0].flag), at) : undefined;
    case 'carry': {
      const { code, partly } = w.books.carry(node);
      if (partly) w.leaveIf(partly, at);
      return w.add(code);
    }
    case 'beginSlot':
      w.add(w.books.beginSlot(node));
      return w.assignScalar(result, BigInt(SLOT_ADDRESS));
    case 'endSlot':
      for (const alive of w.books.holdersOf(node)) w.leaveIf(w.books.anyOf(alive), at);
      return w.add(w.books.endSlot(node));
    case 'collective':
      return writeCollective(w, node);
    case 'vote': {
      const ayes = ballotOf(w, inputs[0]);
      w.segment.finish();
      return w.add(i32.store(w.area, ayes, WarpHead.votes));
    }
    case 'outcome':
      return w.assignScalar(result, w.head('votes'));
    case 'label': {
      w.stage(0, inputs[0]);
      w.segment.finish();
      const word = (lane: Wasm, half: number) => i32.load(lane, Fixed.staging + half * VECTOR_BYTES);
      const names = w.scope.local();
      w.add(
        names.set(0),
        eachLane(w.scope, w.mask, (lane) =>
          names.set(i32.or(names, wouldName(w.scope.module)(word(lane, 1), word(lane, 0)))),
        ),
      );
      return w.leaveIf(names, at);
    }
  }
}

function writeRegroup(w: KernelWriter, node: NodeThat<'extract' | 'pack'>): void {
  const {
    inputs,
    results: [result],
  } = node;
  if (!inputs.every(isUniform))
    return w.assignChunk(result, [
      regroup(
        i32x4,
        node,
        inputs.map((input) => w.segment.operand(input).chunk[0]),
      ),
    ]);
  w.assignScalar(
    result,
    regroup(
      i32,
      node,
      inputs.map((input) => toBits(input.type, w.segment.scalarOf(input))),
    ),
  );
}

function writeMove(w: KernelWriter, { does, inputs, results: [result] }: Node): void {
  const [{ type }] = inputs;
  if (inputs.every(isUniform)) {
    const [a, b] = inputs.map((input) => toBits(input.type, w.segment.scalarOf(input)));
    const bits =
      does === 'join' ? joinHalves(a, b) : does === 'low' ? i32.wrap(a) : does === 'high' ? highHalf(a) : a;
    return w.assignScalar(result, fromBits(result.type, bits));
  }
  if (result.linear) return w.assignLinear(result, w.linearOf(inputs[0]));
  const parts = inputs.flatMap((input) => w.segment.operand(input).chunk);
  if (does === 'low' || does === 'high')
    w.assignChunk(result, [toWords(type, parts)[does === 'low' ? 0 : 1]]);
  else w.assignChunk(result, does === 'join' ? fromWords(result.type, parts) : parts);
}

function writeCompute(w: KernelWriter, node: NodeThat<'compute'>): void {
  const op = opAt(node.at);
  const { instruction } = op;
  const {
    inputs,
    results: [result],
  } = node;
  if (!result) return;
  if (instruction.op === 'special') return writeSpecial(w, node, instruction.value);
  if (inputs.every(isUniform))
    return w.assignScalar(
      result,
      w.scalars.compute(
        op,
        inputs.map((input) => w.segment.scalarOf(input)),
      ),
    );
  if (result.linear) return w.assignLinear(result, computeLinear(w, node));
  const operands = inputs.map((input) => w.segment.operand(input));
  if (instruction.op !== 'compare')
    return w.assignChunk(result, computeChunk(w.segment, w.scalars, op, operands));
  w.segment.assignTruth(
    result,
    compareChunks(inputs[0].type, instruction.operator, operands[0].chunk, operands[1].chunk),
    w.mustBlend(result),
  );
  w.add(w.books.markWritten(result));
}

function computeLinear(w: KernelWriter, { at, inputs }: Node): Wasm {
  const { instruction } = opAt(at);
  const [left, right] = inputs;
  if (instruction.op !== 'binary') return w.linearOf(left);
  const { operator } = instruction;
  if (operator === 'add' || operator === 'sub') return i32x4[operator](w.linearOf(left), w.linearOf(right));
  if (operator === 'shl') return i32x4.shl(w.linearOf(left), w.segment.scalarOf(right));
  const [factor, form] = isUniform(left) ? [left, right] : [right, left];
  return i32x4.mul(w.linearOf(form), i32x4.splat(w.segment.scalarOf(factor)));
}

function writeSpecial(w: KernelWriter, { results: [result] }: Node, value: SpecialValue): void {
  const [name, axisName] = value.split('.');
  const axis = 'xyz'.indexOf(axisName);
  const { segment } = w;
  if (name === 'lane') return w.assignChunk(result, [v128.load(segment.offset, Fixed.lanes)]);
  if (name === 'threadIdx') {
    const first = i32.load(i32.mul(w.head('index'), CHUNK_BYTES), Fixed.warpOrigins + 4 * axis);
    if (result.linear)
      return w.assignLinear(
        result,
        i32x4.withLane(v128.of([0, 1, 2, 3].map((word) => +(word === axis + 1))), 0, first),
      );
    const ofWarp = i32.add(segment.hoist(i32.mul(w.head('index'), VECTOR_BYTES), 'i32'), segment.offset);
    return w.assignChunk(result, [
      i32x4.add(segment.hoist(i32x4.splat(first), 'v128'), v128.load(ofWarp, stepsAlong(axis))),
    ]);
  }
  const scalars: Record<string, Wasm | undefined> = {
    blockIdx: read(Control.blockIdx + 4 * axis),
    blockDim: read(Control.blockDim + 4 * axis),
    gridDim: read(Control.gridDim + 4 * axis),
    warp: w.head('index'),
    sm: read(Control.sm),
    activeMask: w.mask,
    dynamicSharedBytes: read(Control.dynamicSharedBytes),
  };
  w.assignScalar(result, scalars[name] ?? 0);
}

/** Compiled code does only those at which all the live lanes that they name arrive together. */
function writeCollective(w: KernelWriter, { at, inputs, results }: Node): void {
  const { instruction } = opAt(at);
  if (instruction.op !== 'collective') return;
  const { operator } = instruction;
  const { segment, mask, scope } = w;
  const [members, value] = inputs;
  const reduce = reductionFunction(scope.module, operator);
  const isShuffle = operator.startsWith('shuffle');
  const places = [Staged.Members, Staged.Value, Staged.Operand, Staged.Width];
  inputs.forEach(
    (input, index) =>
      (index === 0 ? !isUniform(input) : isShuffle || reduce) && w.stage(places[index], input),
  );
  const votes = value && !isShuffle && !reduce ? ballotOf(w, value) : 0;
  const resultFor = (lanes: Wasm) => {
    const ayes = i32.and(votes, lanes);
    if (reduce) return reduce(lanes);
    return operator === 'all' ? i32.eq(ayes, lanes) : operator === 'any' ? i32.ne(ayes, 0) : ayes;
  };
  const inParties = !isUniform(members);
  const eachOf = (body: (lanes: Wasm, named: Wasm) => Wasm) =>
    inParties ? eachParty(scope, mask, body) : body(mask, segment.scalarOf(members));
  segment.finish();
  w.add(eachOf((lanes, named) => when(i32.ne(i32.and(named, w.head('live')), lanes), w.leave(at))));
  if (isShuffle)
    w.leaveIf(i32.isZero(shuffleFunction(scope.module, operator, partsOf(value.type), inParties)(mask)), at);
  w.add(eachOf((lanes) => orderLanes(scope.module, w.area, lanes)));
  for (const result of results) {
    if (inParties && !isShuffle) w.add(eachOf((lanes) => stageResult(scope, lanes, resultFor(lanes))));
    if (inParties || isShuffle) w.assignStaged(result, Staged.Result);
    else w.assignScalar(result, resultFor(mask));
  }
}

/** After the open segment: the running lanes in which it is not 0. */
function ballotOf({ segment }: KernelWriter, input: Input): Wasm {
  return segment.ballot(segment.truthOf(segment.operand(input, false).chunk));
}
