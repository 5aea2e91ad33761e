import { FaultSignal } from '../../machine/fault';
import type { Pointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable } from '../../machine/native';
import { DOUBLE, EXTENDED, SINGLE, toNumber } from '../math/exact';
import { storeExtended } from '../math/extended';
import type { Libc } from '.';
import { stringArgument, toBytes, writeString } from './byte-string';
import { isSpace } from './ctype';
import { storeInteger } from './format';
import { digitValue, parseInteger, parseReal, plainReal } from './parse-number';
import { EOF, Reader } from './reader';
import { readFrom, STDIN, streamArgument, streamAt } from './streams';
import { VariadicArguments } from './variadic';

/** A conversion, or else any one character. */
const DIRECTIVE = /%(\*?)'?(\d*)(hh|ll|[hlLqjztm]?)(\[\^?\]?[^\]]*\]|[^]?)|[^]/g;
const BASES: Readonly<Record<string, number>> = { d: 10, u: 10, i: 0, o: 8, x: 16, X: 16, p: 16 };

/** Puts a converted field where its argument points. */
type Assignment = (to: Pointer) => void;

export function scanfNatives(libc: Libc): NativeTable {
  const scanf = (call: NativeCall) =>
    readFrom(libc, call, streamAt(libc, STDIN), (from) => scan(call, from, 0));
  const fscanf = (call: NativeCall) =>
    readFrom(libc, call, streamArgument(libc, call, 0), (from) => scan(call, from, 1));
  const sscanf = (call: NativeCall) => scan(call, new Reader(call.readString(call.pointer(0)).slice()), 1);
  return { scanf, fscanf, sscanf, vscanf: scanf, vfscanf: fscanf, vsscanf: sscanf };
}

let lastFormat: { text: string; directives: RegExpExecArray[] } | undefined;

/** A loop that reads a file gives the same format each time. */
function directivesOf(text: string): RegExpExecArray[] {
  if (lastFormat?.text !== text) lastFormat = { text, directives: [...text.matchAll(DIRECTIVE)] };
  return lastFormat.directives;
}

/** The format is argument `index`, and the `va_list` follows it. */
function scan(call: NativeCall, reader: Reader, index: number): number {
  const args = new VariadicArguments(call, call.pointer(index + 1));
  let assigned = 0;
  for (const [whole, skip, width, length, conversion] of directivesOf(stringArgument(call, index))) {
    if (isSpace(whole.charCodeAt(0))) {
      reader.takeWhile(isSpace);
      continue;
    }
    if (conversion === 'n') {
      if (!skip) storeInteger(call, args.pointer(), length, BigInt(reader.taken));
      continue;
    }
    if (conversion && conversion !== 'c' && conversion[0] !== '[') reader.takeWhile(isSpace);
    if (reader.peek() === EOF) return assigned || EOF;

    if (conversion === undefined || conversion === '%') {
      if (reader.peek() !== whole.charCodeAt(0)) break;
      reader.take();
      continue;
    }
    const assign = scanField(
      call,
      reader,
      conversion,
      length,
      Number(width) || (conversion === 'c' ? 1 : Infinity),
    );
    if (!assign) break;
    if (skip) continue;
    assign(args.pointer());
    assigned++;
  }
  return assigned;
}

/** Undefined if the input does not match. */
function scanField(
  call: NativeCall,
  reader: Reader,
  conversion: string,
  length: string,
  width: number,
): Assignment | undefined {
  if (conversion in BASES) {
    const base = BASES[conversion];
    const parsed = parseInteger(new Field(reader, width).integer(base), base, 'di'.includes(conversion));
    if (parsed.length === 0) return undefined;
    return (to) => storeInteger(call, to, conversion === 'p' ? 'l' : length, parsed.value);
  }
  if (/^[aefg]$/i.test(conversion)) {
    const format = length === '' ? SINGLE : length === 'l' ? DOUBLE : EXTENDED;
    const text = new Field(reader, width).real();
    const plain = format === EXTENDED ? undefined : plainReal(text, format === SINGLE);
    if (plain !== undefined) return (to) => call.store(format === SINGLE ? 'f32' : 'f64', to, plain);
    const { value, length: used } = parseReal(text, format);
    if (used === 0) return undefined;
    if (format === EXTENDED) return (to) => storeExtended(call, to, value);
    return (to) => call.store(format === SINGLE ? 'f32' : 'f64', to, toNumber(value));
  }
  if (!/^(?:[cs]|\[[^]+)$/.test(conversion)) return undefined;
  if (length === 'l' || length === 'm')
    throw new FaultSignal(
      'unsupported',
      `Warpwalk does not support \`%${length}${conversion}\` in \`scanf\``,
    );
  const text = reader.takeWhile(textFilter(conversion), width);
  if (text === '') return undefined;
  return conversion === 'c' ? (to) => call.write(to, toBytes(text)) : (to) => writeString(call, to, text);
}

function textFilter(conversion: string): (byte: number) => boolean {
  if (conversion === 'c') return () => true;
  if (conversion === 's') return (byte) => !isSpace(byte);
  const negated = conversion[1] === '^';
  const members = new Uint8Array(256);
  for (const [item] of conversion.slice(negated ? 2 : 1, -1).matchAll(/[^]-[^]|[^]/g)) {
    const [first, last] = [item.charCodeAt(0), item.charCodeAt(item.length - 1)];
    if (first <= last) members.fill(1, first, last + 1);
    else for (const byte of toBytes(item)) members[byte] = 1;
  }
  return (byte) => (members[byte] === 1) !== negated;
}

/** Takes the characters that could be a number, looking only one ahead, as `scanf` does. */
class Field {
  private text = '';

  constructor(
    private readonly reader: Reader,
    private readonly width: number,
  ) {}

  integer(base: number): string {
    this.accept('+-');
    let radix = base || 10;
    if ((base === 0 || base === 16) && this.accept('0')) radix = this.accept('xX') ? 16 : base || 8;
    this.acceptDigits(radix);
    return this.text;
  }

  real(): string {
    this.accept('+-');
    if (this.accept('nN')) return this.acceptWord('an') ? this.text : '';
    if (this.accept('iI')) {
      return this.acceptWord('nf') && (!this.accept('iI') || this.acceptWord('nity')) ? this.text : '';
    }
    const leadingZero = this.accept('0');
    const radix = leadingZero && this.accept('xX') ? 16 : 10;
    const whole = this.acceptDigits(radix) || leadingZero;
    const fraction = this.accept('.') && this.acceptDigits(radix);
    if ((whole || fraction) && this.accept(radix === 16 ? 'pP' : 'eE')) {
      this.accept('+-');
      this.acceptDigits(10);
    }
    return this.text;
  }

  private accept(characters: string): boolean {
    if (this.text.length >= this.width || !characters.includes(String.fromCharCode(this.reader.peek())))
      return false;
    this.text += String.fromCharCode(this.reader.take());
    return true;
  }

  private acceptWord(word: string): boolean {
    return [...word].every((letter) => this.accept(letter + letter.toUpperCase()));
  }

  private acceptDigits(radix: number): boolean {
    const digits = this.reader.takeWhile((byte) => digitValue(byte) < radix, this.width - this.text.length);
    this.text += digits;
    return digits !== '';
  }
}
