import type { ValueType } from '../../ir/instruction';
import { FaultSignal } from '../fault';
import { type Arena, CONSTANTS_END } from '../memory/arena';
import { HEADER_WORDS, writeRegister } from './registers';

/** Constants laid out as registers, the same in every lane, so that an op need not tell the two apart. */
export class ConstantPool {
  private readonly known = new Map<string, number>();
  private next = 0;

  constructor(private readonly arena: Arena) {}

  /** Gives the register's word index. */
  intern(type: ValueType, value: number | bigint, width: number): number {
    const key = `${type} ${width} ${Object.is(value, -0) ? '-0' : value} ${Number.isNaN(value) && signOf(Number(value))}`;
    let at = this.known.get(key);
    if (at !== undefined) return at;
    this.known.set(key, (at = this.next + HEADER_WORDS));
    this.next = at + 2 * width;
    if (this.next * 4 > CONSTANTS_END) throw new FaultSignal('limit', 'the program has too many constants');
    for (let lane = 0; lane < width; lane++) writeRegister(this.arena, at, type, width, lane, value);
    return at;
  }
}

function signOf(value: number): number {
  return new Uint8Array(Float64Array.of(value).buffer)[7] >>> 7;
}
