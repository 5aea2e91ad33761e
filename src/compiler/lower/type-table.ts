import type { DataType, Field, TypeId } from '../../ir/data-type';
import { describeType, layoutOf, sizeOf, unqualified } from '../check/model';
import { isType } from '../check/names/symbols';
import type { ClassEntity, Type } from '../check/model';
import type { Unit } from './abi';

const NODE_CONTAINER = /^std::(?:unordered_|multi|forward_)*(?:map|set|list)</;
const CHARACTER_NAMES = new Set(['char', 'signed char', 'unsigned char']);

/** Descriptions of the types that the views show. */
export class TypeTable {
  readonly all: DataType[] = [];
  private readonly ids = new Map<string, TypeId>();

  /** For memory that no student declared. */
  opaque(name: string, size: number): TypeId {
    return this.intern(`opaque ${name} ${size}`, () => ({ kind: 'opaque', name, size }));
  }

  idOf(unit: Unit, type: Type): TypeId {
    const plain = unqualified(type);
    const key = `${describeType(plain)} ${unit.program.symbolOf(plain)}`;
    return this.intern(key, () => this.describe(unit, plain));
  }

  private intern(key: string, describe: () => DataType): TypeId {
    let id = this.ids.get(key);
    if (id === undefined) {
      // Reserved first, since a class may point to itself.
      id = this.all.length++;
      this.ids.set(key, id);
      this.all[id] = describe();
    }
    return id;
  }

  private describe(unit: Unit, type: Type): DataType {
    const described = { name: describeType(type), size: sizeOf(type) };
    switch (type.kind) {
      case 'integer':
        if (type.name === 'bool') return { ...described, kind: 'bool' };
        return {
          ...described,
          kind: CHARACTER_NAMES.has(type.name) ? 'char' : 'integer',
          signed: type.signed,
        };
      case 'float':
        return { ...described, kind: 'float' };
      case 'enum': {
        const { enumerators, underlying } = type.entity;
        const names = Object.fromEntries(
          enumerators.toReversed().map(({ value, name }) => [`${value}`, name]),
        );
        return { ...described, kind: 'enum', signed: underlying.signed, names };
      }
      case 'pointer':
      case 'reference':
        return { ...described, kind: type.kind, target: this.idOf(unit, type.target) };
      case 'array':
        return {
          ...described,
          kind: 'array',
          element: this.idOf(unit, type.element),
          count: type.length ?? 0,
        };
      case 'class': {
        if (!type.entity.layout) return { ...described, kind: 'opaque' };
        const shared = layoutOf(type.entity).virtualBases.flatMap((it) =>
          this.fields(unit, it.entity, it.offset),
        );
        const fields = [...shared, ...this.fields(unit, type.entity, 0)];
        if (!NODE_CONTAINER.test(described.name)) return { ...described, kind: 'record', fields };
        const given = type.entity.templateArguments?.slice(0, 2).filter(isType);
        return {
          ...described,
          kind: 'record',
          fields,
          typeArguments: given?.map((it) => this.idOf(unit, it)),
        };
      }
      default:
        return { ...described, kind: 'opaque' };
    }
  }

  private fields(unit: Unit, entity: ClassEntity, start: number): Field[] {
    const inherited = entity.bases
      .filter((base) => !base.virtual)
      .flatMap((base) => this.fields(unit, base.entity, start + base.offset));
    const own = entity.fields.flatMap(({ name, type, offset, bits }): Field[] =>
      name === '' && type.kind === 'class'
        ? this.fields(unit, type.entity, start + offset)
        : [{ name, type: this.idOf(unit, type), offset: start + offset, ...(bits && { bits: { ...bits } }) }],
    );
    return [...inherited, ...own];
  }
}
