import { describeType, integerOf, sizeOf } from '../model';
import type { Expression, ExpressionOf, Type } from '../model';
import { plural } from '../report';
import type { Warn } from '.';

const CONVERSION = /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?(hh|ll|[hlLzjt]?)(\[\^?\]?[^\]]*\]|.)/gs;
const INTEGER_BYTES: Record<string, number> = { hh: 1, h: 2, '': 4 };

interface Expectation {
  readonly conversion: string;
  readonly wanted: string;
  readonly accepts: (type: Type) => boolean;
}

/** Compares the arguments of the `printf` and `scanf` families with a literal format. */
export function checkFormat({ function: callee, args, span }: ExpressionOf<'call'>, warn: Warn): void {
  const family =
    callee.library && callee.type.variadic ? /^(?:f|s|sn)?(print|scan)f$/.exec(callee.name)?.[1] : undefined;
  const fixed = callee.type.parameters.length;
  const format = family && literalOf(args[fixed - 1]);
  if (format === undefined || format.includes('$')) return;
  const expected = [...format.matchAll(CONVERSION)].flatMap((match) =>
    expectationsOf(match, family === 'scan'),
  );
  const given = args.slice(fixed);
  expected.slice(0, given.length).forEach(({ conversion, wanted, accepts }, index) => {
    const { type, span: at } = given[index];
    if (accepts(type)) return;
    const message = `\`${conversion}\` expects ${wanted}, but this is \`${describeType(type)}\``;
    warn({ code: 'format-mismatch', message, span: at, help: adviceFor(type, family === 'scan') });
  });
  if (given.length === expected.length) return;
  const message = `the format takes ${plural(expected.length, 'argument')}, but is given ${given.length}`;
  warn({ code: 'format-argument-count', message, span: given.at(expected.length)?.span ?? span });
}

function literalOf(it: Expression): string | undefined {
  if (it.kind === 'string') return it.units.map((unit) => String.fromCharCode(unit & 0xff)).join('');
  return it.kind === 'decay' || it.kind === 'convert' ? literalOf(it.operand) : undefined;
}

function expectationsOf(
  [conversion, , width, precision, length, letter]: RegExpExecArray,
  scans: boolean,
): Expectation[] {
  if (letter === '%' || letter === 'm' || (scans && width === '*') || /^%\*/.test(scans ? conversion : ''))
    return [];
  const expect = (wanted: string, accepts: (type: Type) => boolean): Expectation =>
    scans
      ? {
          conversion,
          wanted: `the address of ${wanted}`,
          accepts: (type) => type.kind === 'pointer' && accepts(type.target),
        }
      : { conversion, wanted, accepts };
  const integer = (bytes: number) =>
    expect(`a${bytes === 1 ? 'n' : ''} ${bytes * 8}-bit integer`, (type) => integerOf(type)?.size === bytes);
  const stars = [width, precision].filter((part) => part === '*').map(() => integer(4));
  if ('diouxX'.includes(letter) || (letter === 'c' && !scans)) {
    const bytes = letter === 'c' ? 4 : (INTEGER_BYTES[length] ?? 8);
    return [...stars, integer(scans ? bytes : Math.max(bytes, 4))];
  }
  if ('aAeEfFgG'.includes(letter)) {
    const name = length === 'L' ? 'long double' : scans && length === '' ? 'float' : 'double';
    return [...stars, expect(`a \`${name}\``, (type) => type.kind === 'float' && type.name === name)];
  }
  const wanted = letter === 's' ? 'a C string' : 'a pointer';
  return [...stars, { conversion, wanted, accepts: ({ kind }) => kind === 'pointer' || kind === 'nullptr' }];
}

function adviceFor(type: Type, scans: boolean): string | undefined {
  if (scans && type.kind !== 'pointer') return 'Put `&` before the variable.';
  const value = scans && type.kind === 'pointer' ? type.target : type;
  if (value.kind === 'class') return 'For a `std::string`, pass `.c_str()`.';
  if (value.kind === 'float')
    return `Use \`%${value.size > 8 ? 'L' : scans && value.size === 8 ? 'l' : ''}f\`.`;
  const integer = integerOf(value);
  if (!integer) return undefined;
  const length =
    sizeOf(value) === 8
      ? integer.name.endsWith('long long')
        ? 'll'
        : 'l'
      : { 1: 'hh', 2: 'h' }[integer.size];
  return `Use \`%${length ?? ''}${integer.signed ? 'd' : 'u'}\`.`;
}
