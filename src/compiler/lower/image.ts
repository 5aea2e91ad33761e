import type { Constant, MemoryType } from '../../ir/instruction';
import type { Global } from '../../ir/module';

/** The first contents of a global, as it is written. */
export class Image {
  private bytes = new Uint8Array(0);
  private length = 0;
  private readonly pointers: { offset: number; target: Constant }[] = [];

  /** Sets `width` bits, `shift` bits past `offset`. */
  integer(offset: number, value: bigint | number, width: number, shift = 0): this {
    const count = Math.ceil((shift + width) / 8);
    let bits = BigInt.asUintN(width, BigInt(value)) << BigInt(shift);
    this.reserve(offset + count);
    for (let index = 0; index < count; index++, bits >>= 8n)
      this.bytes[offset + index] |= Number(bits & 255n);
    return this;
  }

  float(offset: number, value: number, type: Extract<MemoryType, 'f32' | 'f64'>): this {
    this.reserve(offset + (type === 'f32' ? 4 : 8));
    const view = new DataView(this.bytes.buffer);
    if (type === 'f32') view.setFloat32(offset, value, true);
    else view.setFloat64(offset, value, true);
    return this;
  }

  pointer(offset: number, target: Constant): this {
    if (target.kind === 'i64') return this.integer(offset, target.value, 64);
    this.pointers.push({ offset, target });
    return this;
  }

  get contents(): Pick<Global, 'bytes' | 'pointers'> {
    return {
      ...(this.length > 0 && { bytes: this.bytes.slice(0, this.length) }),
      ...(this.pointers.length > 0 && { pointers: this.pointers }),
    };
  }

  private reserve(length: number): void {
    this.length = Math.max(this.length, length);
    if (length <= this.bytes.length) return;
    const larger = new Uint8Array(length * 2);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}
