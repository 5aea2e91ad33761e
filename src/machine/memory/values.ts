// One value at a time, for paths that need not be fast.
import type { MemoryType } from '../../ir/instruction';

export function readValue(view: DataView, type: MemoryType, at: number): number | bigint {
  switch (type) {
    case 'i8':
      return view.getInt8(at);
    case 'u8':
      return view.getUint8(at);
    case 'i16':
      return view.getInt16(at, true);
    case 'u16':
      return view.getUint16(at, true);
    case 'i32':
      return view.getInt32(at, true);
    case 'f32':
      return view.getFloat32(at, true);
    case 'i64':
      return view.getBigInt64(at, true);
    case 'f64':
      return view.getFloat64(at, true);
  }
}

export function writeValue(view: DataView, type: MemoryType, at: number, value: number | bigint): void {
  switch (type) {
    case 'i8':
    case 'u8':
      return view.setInt8(at, Number(value));
    case 'i16':
    case 'u16':
      return view.setInt16(at, Number(value), true);
    case 'i32':
      return view.setInt32(at, Number(value), true);
    case 'f32':
      return view.setFloat32(at, Number(value), true);
    case 'i64':
      return view.setBigInt64(at, BigInt(value), true);
    case 'f64':
      return view.setFloat64(at, Number(value), true);
  }
}

export const BYTES: Record<MemoryType, number> = {
  i8: 1,
  u8: 1,
  i16: 2,
  u16: 2,
  i32: 4,
  f32: 4,
  i64: 8,
  f64: 8,
};
