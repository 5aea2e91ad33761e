// What an operation costs a warp. The figures in cycles are from tests/recorders/unit_costs.cu, run on an H100.
import type { BinaryOperator, UnaryOperator, ValueType } from '../../../ir/instruction';

export interface Cost {
  /** Cycles of a scheduler, which starts one instruction in each. */
  readonly issue: number;
  /** Cycles until the result can be used, apart from `doubles`. */
  readonly latency: number;
  /** Instructions for the narrower pipes: logic and comparisons, double precision, and special functions. */
  readonly logic: number;
  readonly doubles: number;
  readonly special: number;
  /** It is a routine with branches, so that a warp cannot overlap two of them. */
  readonly serial: boolean;
}

export const FREE: Cost = { issue: 0, latency: 0, logic: 0, doubles: 0, special: 0, serial: false };
export const SIMPLE: Cost = { ...FREE, issue: 1, latency: 4 };
const LOGIC: Cost = { ...SIMPLE, logic: 1 };
export const BRANCH: Cost = { ...SIMPLE, latency: 16 };
export const SHUFFLE: Cost = { ...SIMPLE, latency: 26 };
/** A call that cannot be inlined, with the moving of its arguments. This cost and the next were fitted. */
export const CALL: Cost = { ...FREE, issue: 32, latency: 80, serial: true };
/** It also saves and restores registers on the stack. */
export const RECURSIVE_CALL: Cost = { ...CALL, latency: 190 };
const DOUBLE: Cost = { ...FREE, issue: 1, doubles: 1 };
const WIDE: Cost = { ...FREE, issue: 2, latency: 8, logic: 1 };
const CONVERSION: Cost = { ...FREE, issue: 1, latency: 18, special: 1 };

const sequence = (issue: number, latency: number): Cost => ({ ...FREE, issue, latency });
const special = (issue: number, latency: number): Cost => ({ ...FREE, issue, latency, special: 1 });
const routine = (issue: number, latency: number): Cost => ({ ...special(issue, latency), serial: true });

/** About a third of such a routine's cycles start a double-precision instruction, of 8 cycles on the H100. */
function doubleRoutine(issue: number, latency: number): Cost {
  const doubles = issue / 3;
  return { ...routine(issue, latency - 8 * doubles), doubles };
}

/** By name, without the `f`: the float function and the double one. Those not measured go with their like. */
const LIBRARY: readonly (readonly [RegExp, Cost, Cost])[] = [
  [/^rsqrt$/, special(4, 40), doubleRoutine(20, 70)],
  [/^(exp|exp2|exp10|ldexp)$/, special(9, 44), doubleRoutine(38, 150)],
  [/^(sin|cos|tan|sinpi|cospi)$/, routine(27, 108), doubleRoutine(60, 232)],
  [/^(log|log2|log10|log1p)$/, sequence(27, 91), doubleRoutine(95, 289)],
  [/^(tanh|sinh|cosh|expm1|cbrt|rcbrt|hypot|norm[34]d)$/, special(18, 61), doubleRoutine(45, 166)],
  [/^(asin|acos|atan)$/, special(24, 94), doubleRoutine(74, 200)],
  [/^(atan2|asinh|acosh|atanh)$/, routine(40, 136), doubleRoutine(119, 376)],
  [/^(erf.*|normcdf.*)$/, special(24, 67), doubleRoutine(117, 385)],
  [/^(fmod|remainder)$/, routine(30, 175), doubleRoutine(115, 426)],
  [/^(pow|lgamma|tgamma)$/, routine(78, 258), doubleRoutine(248, 787)],
];

export function nativeCost(name: string, result?: ValueType): Cost {
  if (/^__(sin|cos)f$/.test(name)) return special(2, 22);
  if (/^__(exp|exp10|log|log2|log10|fdivide)f$/.test(name)) return special(4, 43);
  if (/^__(pow|tan)f$/.test(name)) return { ...special(8, 80), special: 2 };
  const single = result === 'f32';
  const known = LIBRARY.find(([names]) => names.test(single ? name.replace(/f$/, '') : name));
  return known ? known[single ? 1 : 2] : sequence(2, 8);
}

export function plainCost(type: ValueType): Cost {
  return type === 'f64' ? DOUBLE : type === 'i64' ? WIDE : SIMPLE;
}

export function comparisonCost(type: ValueType): Cost {
  return type.endsWith('64') ? plainCost(type) : LOGIC;
}

export function conversionCost(from: ValueType, to: ValueType): Cost {
  return from.startsWith('i') && to.startsWith('i') ? FREE : CONVERSION;
}

export function unaryCost(operator: UnaryOperator, type: ValueType): Cost {
  if (operator === 'sqrt') return type === 'f64' ? doubleRoutine(27, 93) : routine(12, 56);
  // The next instruction takes these as modifiers of its operand.
  if (operator === 'neg' || operator === 'abs' || operator === 'not') return FREE;
  return operator.startsWith('wrap') ? LOGIC : CONVERSION;
}

/** What is known of a divisor. `steady` does not change in the loop, so its reciprocal is found once. */
export type Divisor = 'power-of-two' | 'constant' | 'steady' | 'varying';

function divisionCost(type: ValueType, divisor: Divisor): Cost {
  if (divisor === 'power-of-two') return type === 'i32' ? { ...LOGIC, issue: 2 } : plainCost(type);
  if (type === 'f32') return routine(16, 58);
  if (type === 'f64') return doubleRoutine(26, 125);
  if (type === 'i64') return divisor === 'constant' ? sequence(30, 55) : routine(142, 372);
  if (divisor === 'constant') return sequence(7, 20);
  return divisor === 'steady' ? sequence(19, 68) : special(33, 135);
}

export function binaryCost(operator: BinaryOperator, type: ValueType, divisor: Divisor): Cost {
  if (/^(div|rem)/.test(operator)) return divisionCost(type, divisor);
  if (operator.startsWith('mul')) return type === 'i64' ? sequence(8, 16) : plainCost(type);
  return operator === 'add' || operator === 'sub' ? plainCost(type) : comparisonCost(type);
}
