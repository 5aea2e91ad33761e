/** The leading fields of a `struct tm`, in order. */
export const CALENDAR_FIELDS = [
  'second',
  'minute',
  'hour',
  'day',
  'month',
  'year',
  'weekday',
  'yearDay',
] as const;
export type Calendar = Record<(typeof CALENDAR_FIELDS)[number], number>;

const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const DAY_MILLISECONDS = 86_400_000;

const SHORTHANDS: Readonly<Record<string, string>> = {
  c: '%a %b %e %T %Y',
  D: '%m/%d/%y',
  x: '%D',
  F: '%Y-%m-%d',
  T: '%H:%M:%S',
  X: '%T',
  R: '%H:%M',
  r: '%I:%M:%S %p',
  h: '%b',
};

export function toCalendar(seconds: number): Calendar {
  const date = new Date(seconds * 1000);
  const newYear = new Date(0).setUTCFullYear(date.getUTCFullYear());
  return {
    second: date.getUTCSeconds(),
    minute: date.getUTCMinutes(),
    hour: date.getUTCHours(),
    day: date.getUTCDate(),
    month: date.getUTCMonth(),
    year: date.getUTCFullYear() - 1900,
    weekday: date.getUTCDay(),
    yearDay: Math.floor((date.getTime() - newYear) / DAY_MILLISECONDS),
  };
}

/** Fields out of range carry over, as `mktime` allows. */
export function toSeconds(field: (name: keyof Calendar) => number): number {
  const midnight = new Date(0).setUTCFullYear(field('year') + 1900, field('month'), field('day'));
  return midnight / 1000 + field('hour') * 3600 + field('minute') * 60 + field('second');
}

/** Text as it stands, or a number with its width and padding. */
function convert(
  conversion: string,
  field: (name: keyof Calendar) => number,
): string | [value: number, width: number, padding?: string] | undefined {
  const mondayBased = () => (field('weekday') + 6) % 7;
  const isoThursday = () => toCalendar(toSeconds(field) + (3 - mondayBased()) * 86400);
  const conversions: Record<string, () => string | [number, number, string?]> = {
    a: () => WEEKDAYS[field('weekday')]?.slice(0, 3) ?? '?',
    A: () => WEEKDAYS[field('weekday')] ?? '?',
    b: () => MONTHS[field('month')]?.slice(0, 3) ?? '?',
    B: () => MONTHS[field('month')] ?? '?',
    C: () => [Math.floor(field('year') / 100) + 19, 2],
    d: () => [field('day'), 2],
    e: () => [field('day'), 2, ' '],
    G: () => [isoThursday().year + 1900, 1],
    H: () => [field('hour'), 2],
    I: () => [field('hour') % 12 || 12, 2],
    j: () => [field('yearDay') + 1, 3],
    k: () => [field('hour'), 2, ' '],
    l: () => [field('hour') % 12 || 12, 2, ' '],
    m: () => [field('month') + 1, 2],
    M: () => [field('minute'), 2],
    p: () => (field('hour') < 12 ? 'AM' : 'PM'),
    P: () => (field('hour') < 12 ? 'am' : 'pm'),
    s: () => [toSeconds(field), 1],
    S: () => [field('second'), 2],
    u: () => [mondayBased() + 1, 1],
    U: () => [Math.floor((field('yearDay') + 7 - field('weekday')) / 7), 2],
    V: () => [Math.floor(isoThursday().yearDay / 7) + 1, 2],
    w: () => [field('weekday'), 1],
    W: () => [Math.floor((field('yearDay') + 7 - mondayBased()) / 7), 2],
    y: () => [(field('year') + 1900) % 100, 2],
    Y: () => [field('year') + 1900, 1],
    z: () => '+0000',
    Z: () => 'UTC',
    n: () => '\n',
    t: () => '\t',
    '%': () => '%',
  };
  return conversions[conversion]?.();
}

/** Like `strftime`. It asks only for the fields that it prints, since a program need not set the others. */
export function formatTime(template: string, field: (name: keyof Calendar) => number): string {
  return template.replace(/%([-_0]?)[EO]?([^])/g, (whole, flag: string, conversion: string) => {
    if (conversion in SHORTHANDS) return formatTime(SHORTHANDS[conversion], field);
    const result = convert(conversion, field) ?? whole;
    if (typeof result === 'string') return result;
    const [value, width, padding = '0'] = result;
    return String(value).padStart(flag === '-' ? 0 : width, flag === '_' ? ' ' : flag || padding);
  });
}
