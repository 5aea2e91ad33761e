import { counted } from './sentence';

const BYTE_UNITS = ['B', 'KB', 'MB', 'GB'];
const TIME_UNITS = ['ns', 'µs', 'ms', 's'];

function scaled(amount: number, base: number, units: readonly string[]): string {
  let unit = 0;
  for (; amount >= base && unit < units.length - 1; unit++) amount /= base;
  return `${amount >= 100 ? Math.round(amount) : Number(amount.toPrecision(3))} ${units[unit]}`;
}

export function formatBytes(bytes: number): string {
  return scaled(bytes, 1024, BYTE_UNITS);
}

/** For a sentence, where a small size is spelt out. */
export function spellBytes(bytes: number): string {
  return bytes < 1024 ? counted(bytes, 'byte') : formatBytes(bytes);
}

export function formatDuration(ns: number): string {
  return scaled(ns, 1000, TIME_UNITS);
}
