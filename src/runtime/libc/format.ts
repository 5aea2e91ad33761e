import { FaultSignal } from '../../machine/fault';
import { isNull, type Pointer, pointerBits } from '../../machine/memory/pointer';
import type { NativeCall } from '../../machine/native';
import { toByteString } from './byte-string';
import { formatFloat, type Magnitude } from './format-float';
import type { VariadicArguments } from './variadic';

interface Layout {
  flags: string;
  width: number;
  /** -1 if there is none. */
  precision: number;
}

const CONVERSION = /%(\d+\$)?([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?(hh|ll|[hlLqjztZ]?)([^]?)/y;
const RADIXES: Readonly<Record<string, number>> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16, b: 2 };
const WIDEST_FIELD = 1 << 24;

/** The bytes in an integer with this length modifier. */
function integerBytes(length: string): number {
  return length === '' ? 4 : length === 'h' ? 2 : length === 'hh' ? 1 : 8;
}

export function storeInteger(call: NativeCall, at: Pointer, length: string, value: bigint): void {
  const bytes = integerBytes(length);
  if (bytes === 8) call.store('i64', at, BigInt.asIntN(64, value));
  else
    call.store(bytes === 4 ? 'i32' : bytes === 2 ? 'i16' : 'i8', at, Number(BigInt.asIntN(8 * bytes, value)));
}

/** What `printf` prints, as a byte string. `lastError` gives the text of `%m`, which only the host knows. */
export function format(
  call: NativeCall,
  template: string,
  list: VariadicArguments,
  lastError?: () => string,
): string {
  let output = '';
  let done = 0;
  for (let at = template.indexOf('%'); at >= 0; at = template.indexOf('%', done)) {
    CONVERSION.lastIndex = at;
    const [whole, position, flags, width, precision, length, conversion] = CONVERSION.exec(template) ?? [];
    if (position && /%\d+\$[^a-zA-Z]*[*L]/.test(template))
      throw new FaultSignal(
        'unsupported',
        'Warpwalk does not support numbered `printf` arguments together with `*` or `long double`',
      );
    const args = position ? list.skipping(parseInt(position) - 1) : list;
    output += template.slice(done, at);
    done = CONVERSION.lastIndex;
    if (conversion === 'n') {
      storeInteger(call, args.pointer(), length, BigInt(output.length));
    } else if (conversion === 'm' && lastError) {
      output += pad(lastError(), readLayout(flags, width, precision, args));
    } else if (conversion !== '') {
      output += convert(call, conversion, length, readLayout(flags, width, precision, args), args) ?? whole;
    }
  }
  return output + template.slice(done);
}

function readLayout(
  flags: string,
  width: string,
  precision: string | undefined,
  args: VariadicArguments,
): Layout {
  const columns = width === '*' ? args.int() : Number(width);
  const digits = precision === '*' ? args.int() : Number(precision ?? -1);
  if (Math.max(Math.abs(columns), digits) > WIDEST_FIELD) {
    throw new FaultSignal('limit', `a \`printf\` field is wider than ${WIDEST_FIELD} characters`);
  }
  return {
    flags: columns < 0 ? flags + '-' : flags,
    width: Math.abs(columns),
    precision: Math.max(digits, -1),
  };
}

/** Undefined if there is no such conversion. */
function convert(
  call: NativeCall,
  conversion: string,
  length: string,
  layout: Layout,
  args: VariadicArguments,
): string | undefined {
  if (conversion in RADIXES) return formatInteger(takeInteger(args, conversion, length), conversion, layout);
  if ('fFeEgGaA'.includes(conversion)) return formatReal(args, conversion, length, layout);
  if (length === 'l' && 'cs'.includes(conversion))
    throw new FaultSignal('unsupported', 'Warpwalk does not support printing wide characters');
  switch (conversion) {
    case '%':
      return '%';
    case 'c':
      return pad(String.fromCharCode(args.int() & 0xff), layout);
    case 's':
      return pad(readText(call, args.pointer(), layout.precision), layout);
    case 'p': {
      const pointer = args.pointer();
      if (isNull(pointer)) return pad('(nil)', layout);
      return formatInteger(pointerBits(pointer), 'x', { ...layout, flags: layout.flags + '#' });
    }
    default:
      return undefined;
  }
}

function readText(call: NativeCall, text: Pointer, precision: number): string {
  if (isNull(text)) return precision < 0 || precision >= '(null)'.length ? '(null)' : '';
  return precision === 0 ? '' : toByteString(call.readString(text, precision < 0 ? undefined : precision));
}

function isSigned(conversion: string): boolean {
  return conversion === 'd' || conversion === 'i';
}

function takeInteger(args: VariadicArguments, conversion: string, length: string): number | bigint {
  const bits = 8 * integerBytes(length);
  if (bits === 64) return isSigned(conversion) ? args.long() : BigInt.asUintN(64, args.long());
  const top = args.int() << (32 - bits);
  return isSigned(conversion) ? top >> (32 - bits) : top >>> (32 - bits);
}

function formatInteger(value: number | bigint, conversion: string, layout: Layout): string {
  const { flags, precision } = layout;
  let digits = (value < 0 ? -value : value).toString(RADIXES[conversion]);
  let prefix = isSigned(conversion) ? signOf(value < 0, flags) : '';
  const zero = digits === '0';
  if (precision >= 0) digits = (zero ? '' : digits).padStart(precision, '0');
  if (flags.includes('#')) {
    if (conversion === 'o' && digits[0] !== '0') digits = '0' + digits;
    if ('xXb'.includes(conversion) && !zero) prefix = '0' + conversion;
  }
  if (conversion === 'X') digits = digits.toUpperCase();
  return precision < 0 ? padNumber(prefix, digits, layout) : pad(prefix + digits, layout);
}

function takeReal(args: VariadicArguments, length: string): [negative: boolean, Magnitude | 'inf' | 'nan'] {
  if (length === 'L' || length === 'll') {
    const value = args.longDouble();
    return [value.negative, value.kind === 'finite' ? value : value.kind === 'nan' ? 'nan' : 'inf'];
  }
  const { negative, magnitude } = args.double();
  return [negative, magnitude < Infinity ? magnitude : magnitude === Infinity ? 'inf' : 'nan'];
}

function formatReal(args: VariadicArguments, conversion: string, length: string, layout: Layout): string {
  const [negative, value] = takeReal(args, length);
  const style = conversion.toLowerCase();
  const sign = signOf(negative, layout.flags);
  const text =
    typeof value === 'string'
      ? pad(sign + value, layout)
      : padNumber(
          style === 'a' ? sign + '0x' : sign,
          formatFloat(value, style, layout.precision, layout.flags.includes('#')),
          layout,
        );
  return style === conversion ? text : text.toUpperCase();
}

function signOf(negative: boolean, flags: string): string {
  return negative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
}

function pad(text: string, { flags, width }: Layout): string {
  return flags.includes('-') ? text.padEnd(width) : text.padStart(width);
}

function padNumber(prefix: string, digits: string, layout: Layout): string {
  const zeros = layout.flags.includes('0') && !layout.flags.includes('-');
  return zeros ? prefix + digits.padStart(layout.width - prefix.length, '0') : pad(prefix + digits, layout);
}
