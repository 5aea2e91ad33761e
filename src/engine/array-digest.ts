import { elementOf } from '../analysis/hazards/words';
import type { Session } from './session';

/** An array that kernels can reach, as one checksum for each of a few equal parts. */
export interface ArrayDigest {
  readonly name: string;
  readonly length: number;
  readonly parts: readonly number[];
}

const MOST_ARRAYS = 16;
const MOST_PARTS = 64;

function checksum(bytes: Uint8Array): number {
  return bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 1);
}

export function digestArrays({ module, system: { machine } }: Session): ArrayDigest[] {
  return machine.memory
    .liveAllocations()
    .filter(({ space, hidden, name }) => name && !hidden && ['global', 'managed', 'pinned'].includes(space))
    .slice(0, MOST_ARRAYS)
    .map((allocation) => {
      const { name = '', base, size } = allocation;
      const element = elementOf(allocation, module)?.size ?? 1;
      const length = Math.floor(size / element);
      const count = Math.min(length, MOST_PARTS);
      const edge = (part: number) => base + element * Math.floor((part * length) / count);
      const sumOf = (_: unknown, part: number) =>
        checksum(machine.arena.u8.subarray(edge(part), edge(part + 1)));
      return { name, length, parts: Array.from({ length: count }, sumOf) };
    });
}
