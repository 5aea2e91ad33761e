import { formatDuration, spellBytes } from '../../engine/units';

export type Unit = 'time' | 'bytes';

/** What an expression gives. A time is in nanoseconds. */
export interface Amount {
  readonly value: number | string | boolean;
  readonly unit?: Unit;
}

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const FRACTION = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

export function formatAmount({ value, unit }: Amount): string {
  if (typeof value !== 'number') return String(value);
  const sign = value < 0 ? '−' : '';
  const size = Math.abs(value);
  if (unit) return sign + (unit === 'time' ? formatDuration(size) : spellBytes(size));
  return sign + (size >= 100 ? WHOLE : FRACTION).format(size);
}
