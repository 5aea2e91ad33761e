export const EOF = -1;

/** Thrown by a read that has outrun what has been typed. The whole call is made again later. */
export class InputNeeded extends Error {}

/** A place in some bytes. Reading changes nothing outside it, so a read that must wait is simply dropped. */
export class Reader {
  /** How many bytes have been taken. */
  taken = 0;
  sawEnd = false;

  constructor(
    private readonly bytes: Uint8Array,
    public position = 0,
    readonly pushedBack: number[] = [],
    private readonly growing = false,
  ) {}

  peek(): number {
    if (this.pushedBack.length > 0) return this.pushedBack[this.pushedBack.length - 1];
    if (this.position < this.bytes.length) return this.bytes[this.position];
    if (this.growing) throw new InputNeeded();
    this.sawEnd = true;
    return EOF;
  }

  take(): number {
    const byte = this.peek();
    if (byte === EOF) return EOF;
    if (this.pushedBack.pop() === undefined) this.position++;
    this.taken++;
    return byte;
  }

  takeWhile(accepts: (byte: number) => boolean, most = Infinity): string {
    let text = '';
    for (let byte; text.length < most && (byte = this.peek()) !== EOF && accepts(byte);)
      text += String.fromCharCode(this.take());
    return text;
  }

  /** Gives a function that returns to this place. */
  mark(): () => void {
    const { position, taken, sawEnd } = this;
    const pushedBack = [...this.pushedBack];
    return () => {
      Object.assign(this, { position, taken, sawEnd });
      this.pushedBack.splice(0, Infinity, ...pushedBack);
    };
  }

  /** Includes the delimiter. */
  takeThrough(delimiter: number, most = Infinity): string {
    const text = this.takeWhile((byte) => byte !== delimiter, most);
    return text.length < most && this.take() !== EOF ? text + String.fromCharCode(delimiter) : text;
  }

  /** A copy of up to `most` bytes. */
  takeBlock(most: number): Uint8Array {
    const pushed = this.pushedBack.splice(Math.max(0, this.pushedBack.length - most)).reverse();
    const rest = this.bytes.subarray(this.position, this.position + most - pushed.length);
    const block = new Uint8Array(pushed.length + rest.length);
    block.set(pushed);
    block.set(rest, pushed.length);
    this.position += rest.length;
    this.taken += block.length;
    if (block.length < most) this.peek();
    return block;
  }
}
