import type { Operand } from '../../ir/instruction';
import { isScalar } from '../check/model';
import type { ExpressionOf } from '../check/model';
import { copyObject, load, store } from './access';
import { labelResult } from './allocation-names';
import type { Lowering, Place } from './context';
import { initialize } from './initialize';
import { NULL } from './operands';
import { memoryPlace, place, steady } from './places';
import { value, valueInto } from './values';

export interface Assigned {
  readonly place: Place;
  /** What a read of the result gives, which saves a second access. */
  readonly value: Operand;
}

/** As in C++17, the right side is evaluated first. */
export function assign(f: Lowering, it: ExpressionOf<'assign'>): Assigned {
  const { target } = it;
  if (!isScalar(target.type)) return assignObject(f, it);
  const home = target.kind === 'variable' ? f.activation.homes.get(target.variable) : undefined;
  let assigned: Assigned;
  if (home?.kind === 'register') {
    valueInto(f, home.register, it.value);
    assigned = { place: home, value: home.register };
  } else {
    const right = steady(f, value(f, it.value), [target]);
    const to = place(f, target);
    f.at(target.span);
    assigned = { place: to, value: store(f, to, target.type, right) };
  }
  labelResult(f, assigned.value, it.value, target);
  return assigned;
}

function assignObject(f: Lowering, { target, value: source, span }: ExpressionOf<'assign'>): Assigned {
  const from = source.kind === 'load' ? memoryPlace(f, source.operand) : f.scratch(source.type);
  if (source.kind !== 'load') initialize(f, from, source.type, source);
  const address = steady(f, from.address, [target]);
  const to = memoryPlace(f, target);
  f.at(source.kind === 'load' ? span : target.span);
  copyObject(f, to, { ...from, address }, target.type);
  return { place: to, value: NULL };
}

/** `keepOld` gives the value from before, for a postfix operator whose result is used. */
export function modify(f: Lowering, it: ExpressionOf<'modify'>, keepOld: boolean): Assigned {
  const { target } = it;
  const operand = steady(f, value(f, it.operand), [target]);
  const to = place(f, target);
  const b = f.at(target.span);
  const loaded = load(f, to, target.type);
  const current = keepOld ? b.snapshot(loaded) : loaded;
  const outer = f.bound;
  f.bound = { current, operand };
  const next = value(f, it.value);
  f.bound = outer;
  f.at(target.span);
  const stored = store(f, to, target.type, next);
  return { place: to, value: keepOld ? current : stored };
}
