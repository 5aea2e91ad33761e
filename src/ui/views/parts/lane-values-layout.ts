import type { Hue, LaneTable, LaneValues } from '../../../engine/scene/types';
import { LANES } from './geometry';
import { codeWidth, fitValue, SNUG_ADVANCE } from './text';

export interface PlacedValue {
  readonly lane: number;
  readonly text: string;
  /** Which of the row's lines it sits on. */
  readonly line: number;
}

export interface PlacedRow {
  readonly name: string;
  readonly hue: Hue;
  readonly firstLine: number;
  readonly values: readonly PlacedValue[];
}

const WIDEST_IN_LANES = 3;
const WIDEST_STRUCT = 6;
/** Narrower lanes show fewer values, and not shorter ones. */
const LEAST_UNIT = 23;
/** The same value 32 times over needs clear space between, or it reads as one string. */
const UNIFORM_GAP = 4;
const INITIALS = new Map([
  ['true', 'T'],
  ['false', 'F'],
]);

function lanesFor(value: string): number {
  return value.startsWith('{') ? WIDEST_STRUCT : value.includes('.') ? 2 : WIDEST_IN_LANES;
}

/** `span` is how many lanes the widest value covers. */
function measure(values: readonly string[], pitch: number) {
  const unit = Math.max(pitch, LEAST_UNIT);
  const texts = values.map((value) => INITIALS.get(value) ?? fitValue(value, lanesFor(value) * unit - 9));
  const widest = Math.max(...texts.map(codeWidth));
  return { texts, span: widest + (pitch > 20 ? 1.5 : 4) <= pitch ? 1 : Math.ceil((widest + 5) / pitch) };
}

/** A long value at either end is pushed inwards, where it may meet another. The chosen lane's is the one that stays. */
export function apart<Value extends PlacedValue & { readonly x: number }>(
  values: readonly Value[],
  chosen: number,
): Value[] {
  const meet = (a: Value, b: Value) =>
    a.line === b.line && Math.abs(a.x - b.x) < ((a.text.length + b.text.length) * SNUG_ADVANCE) / 2;
  const kept = values.filter(({ lane }) => lane === chosen);
  for (const value of values) if (!kept.some((other) => meet(value, other))) kept.push(value);
  return values.filter((value) => kept.includes(value));
}

/** Gives rows to the values that differ between lanes, and any left over to short values that do not. */
export function fillRows({ varying, uniform }: LaneTable, pitch: number, room: number) {
  const wanted = varying.reduce((sum, { values }) => sum + Math.min(2, measure(values, pitch).span), 0);
  const short = uniform.filter(
    ({ value, values }) => !value.startsWith('→') && measure(values, pitch - UNIFORM_GAP).span === 1,
  );
  const allFit = short.length === uniform.length && wanted + short.length <= room;
  const forRows = allFit || uniform.length === 0 || varying.length >= room ? room : room - 1;
  const promoted = short.slice(0, Math.max(0, forRows - wanted));
  return {
    rows: [...varying, ...promoted],
    rest: forRows === room ? [] : uniform.filter((row) => !promoted.includes(row)),
    lines: Math.min(forRows, wanted + promoted.length),
  };
}

/**
 * Sets values under their lanes, in at most `lines` lines. Values wider than a lane alternate between two lines
 * where there are lines to spare, and otherwise only every few lanes show, always including the chosen one.
 */
export function layoutLaneValues(
  rows: readonly LaneValues[],
  pitch: number,
  lines: number,
  chosen: number,
): PlacedRow[] {
  const shown = rows.slice(0, lines);
  let spare = lines - shown.length;
  let nextLine = 0;
  return shown.map(({ name, hue, values }) => {
    const { texts, span } = measure(values, pitch);
    const height = span > 1 && spare > 0 ? 2 : 1;
    const stride = Math.ceil(span / height);
    const firstLine = nextLine;
    spare -= height - 1;
    nextLine += height;
    const placed = texts.flatMap((text, lane) => {
      const distance = lane - chosen + LANES * stride * 2;
      return text !== '' && distance % stride === 0
        ? [{ lane, text, line: (distance / stride) % height }]
        : [];
    });
    return { name, hue, firstLine, values: placed };
  });
}
