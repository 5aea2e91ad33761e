// The host's loads and stores. Each remembers the range that it last used, so that one comparison checks a pointer.

import type { Machine } from '../../machine';
import { Entry, Permit, PLACEHOLDER, WATCHED } from '../../memory/allocations';
import { Control, layOut, read } from '../area';
import { entryOf } from '../bookkeeping';
import { highHalf, joinHalves } from '../operations/scalar';
import { type NodeThat, unitsOf } from '../region/graph';
import { give, type Wasm, when } from '../wasm/code';
import { i32, i64, type Operator } from '../wasm/instructions';
import type { ModuleBuilder } from '../wasm/module';
import type { Wholeness } from '../wholeness';
import { isUnwritten, markDirty, setWrittenBits } from '../written';

/** The first pointer that is allowed, how many aligned ones follow, and that again if all are written, else 0. */
export const Range = layOut({ first: 8, count: 8, written: 8 });

/** Below this an allocation's written bits stay in the cache, and a program may go from one to another very often. */
const LEAST_WHOLE_BYTES = 1 << 16;

export type Access = NodeThat<'access'>;

export function anyUnwritten(access: Access, address: Wasm): Wasm {
  return eachUnit(access, address, isUnwritten).reduce((a, b) => i32.or(a, b));
}

export const markAllWritten = (access: Access, address: Wasm): Wasm =>
  eachUnit(access, address, setWrittenBits);
export const markAllDirty = (access: Access, address: Wasm): Wasm => eachUnit(access, address, markDirty);

function eachUnit(access: Access, address: Wasm, write: (address: Wasm, bytes: number) => Wasm): Wasm[] {
  return unitsOf(access).map(({ offset, bytes }) =>
    write(offset === 0 ? address : i32.add(address, offset), bytes),
  );
}

export function alignShiftOf(access: Access): number {
  return Math.log2(unitsOf(access)[0].bytes);
}

/** The rotation turns a misaligned pointer into a huge index. */
export function isOutside(
  range: Wasm,
  offset: number,
  pointer: Wasm,
  access: Access,
  count = Range.count,
): Wasm {
  const distance = i64.sub(pointer, i64.load(range, offset + Range.first));
  return i64.geU(i64.rotateRight(distance, BigInt(alignShiftOf(access))), i64.load(range, offset + count));
}

/** Takes a range's address and a pointer. It refills the range, and says whether the pointer is in it. */
export function lookUp(
  module: ModuleBuilder,
  machine: Machine,
  wholeness: Wholeness,
  access: Access,
): Operator {
  const { kind, bytes } = access;
  const permit = kind === 'load' ? Permit.HostRead : Permit.HostWrite;
  const askRuntime = module.callback(`quiet ${kind}`, ['i32', 'i32'], undefined, (id, address) => {
    const [start, end] = machine.watcher?.quietRange(id, address, kind !== 'load') ?? [0, 0];
    machine.arena.i32[Control.quietStart >> 2] = start;
    machine.arena.i32[Control.quietEnd >> 2] = end;
  });
  const isWhole = module.callback('whole', ['i32', 'i32', 'i32'], 'i32', (id, base, size) =>
    wholeness.isWritten(id, base, size, Math.floor(machine.state.effort / size)),
  );
  return module.function(
    `look up ${kind} ${bytes} ${alignShiftOf(access)}`,
    ['i32', 'i64'],
    'i32',
    (scope, range, pointer) => {
      const [id, entry, start, end] = scope.locals(4);
      const word = (index: number) => i32.load(entry, 4 * index);
      return [
        entry.set(entryOf(id.tee(highHalf(pointer)))),
        when(
          i32.or(
            i32.ne(word(Entry.Id), id),
            i32.ne(i32.and(word(Entry.Flags), permit | PLACEHOLDER), permit),
          ),
          give(0),
        ),
        end.set(i32.add(start.tee(word(Entry.Base)), word(Entry.Size))),
        when(i32.and(word(Entry.Flags), WATCHED), [
          askRuntime(id, i32.wrap(pointer)),
          start.set(read(Control.quietStart)),
          end.set(read(Control.quietEnd)),
        ]),
        when(i32.lt(i32.sub(end, start), bytes), give(0)),
        i64.store(range, joinHalves(start, id), Range.first),
        i64.store(
          range,
          i64.extendU(i32.add(i32.shrU(i32.sub(i32.sub(end, start), bytes), alignShiftOf(access)), 1)),
          Range.count,
        ),
        i64.store(range, 0n, Range.written),
        when(
          i32.ge(word(Entry.Size), LEAST_WHOLE_BYTES),
          when(
            isWhole(id, word(Entry.Base), word(Entry.Size)),
            i64.store(range, i64.load(range, Range.count), Range.written),
          ),
        ),
        i32.isZero(isOutside(range, 0, pointer, access)),
      ];
    },
  );
}
