import type { Constant } from '../../ir/instruction';
import type { Span } from '../../ir/span';
import { classType, describeType, layoutOf, qualifiersOf, unqualified } from '../check/model';
import type { ClassEntity, Type } from '../check/model';
import type { Unit } from './abi';
import { Image } from './image';
import type { Linker } from './linker';
import { mangleType } from './mangle';

// The layouts of `std::type_info`, `__ww::Subobject` and `__ww::TypeKind` in `ww/support.h`.
const INFO = {
  mangled: 0,
  spelled: 8,
  pointee: 16,
  subobjects: 24,
  count: 32,
  kind: 36,
  qualifiers: 40,
  size: 48,
};
const SUBOBJECT = { type: 0, offset: 8, isPublic: 12, size: 16 };
const KINDS: Partial<Record<Type['kind'], number>> = { class: 1, pointer: 2, nullptr: 3, void: 4 };

interface Subobject {
  readonly entity: ClassEntity;
  readonly offset: number;
  isPublic: boolean;
}

/** The one `std::type_info` of a type. */
export function typeInfo(linker: Linker, unit: Unit, subject: Type, span: Span): Constant {
  const type = unqualified(subject);
  const { globals } = linker;
  const symbol = unit.program.symbolOf(type);
  const text = (value: string) => globals.string(unit, [...new TextEncoder().encode(value)], 1, span);
  return globals.hidden(unit, `type_info ${symbol}`, () => {
    const image = new Image()
      .pointer(INFO.mangled, text(mangleType(type)))
      .pointer(INFO.spelled, text(spellLikeGcc(type)))
      .integer(INFO.kind, KINDS[type.kind] ?? 0, 32);
    if (type.kind === 'pointer') {
      image.pointer(INFO.pointee, typeInfo(linker, unit, type.target, span));
      image.integer(INFO.qualifiers, qualifiersOf(type.target), 32);
    } else if (type.kind === 'class') {
      unit.program.complete(type.entity);
      const subobjects = subobjectsOf(type.entity);
      const list = globals.hidden(unit, `subobjects ${symbol}`, () => ({
        name: 'base classes',
        size: subobjects.length * SUBOBJECT.size,
        span,
        image: subobjects.reduce((entries, { entity, offset, isPublic }, index) => {
          const at = index * SUBOBJECT.size;
          return entries
            .pointer(at + SUBOBJECT.type, typeInfo(linker, unit, classType(entity), span))
            .integer(at + SUBOBJECT.offset, offset, 32)
            .integer(at + SUBOBJECT.isPublic, Number(isPublic), 32);
        }, new Image()),
      }));
      image.pointer(INFO.subobjects, list).integer(INFO.count, subobjects.length, 32);
    }
    return { name: 'type_info', size: INFO.size, span, image };
  });
}

/** As the message for an uncaught exception has it: `char const*`. */
function spellLikeGcc(type: Type): string {
  if (type.kind !== 'pointer') return describeType(type);
  return `${spellLikeGcc(unqualified(type.target))}${qualifiersOf(type.target) ? ' const' : ''}*`;
}

function subobjectsOf(whole: ClassEntity): Subobject[] {
  const found: Subobject[] = [];
  const visit = (entity: ClassEntity, offset: number, isPublic: boolean) => {
    const seen = found.find((it) => it.entity === entity && it.offset === offset);
    if (seen) seen.isPublic ||= isPublic;
    else found.push({ entity, offset, isPublic });
    for (const base of entity.bases) {
      const shared = base.virtual
        ? layoutOf(whole).virtualBases.find((it) => it.entity === base.entity)
        : undefined;
      visit(base.entity, shared?.offset ?? offset + base.offset, isPublic && base.access === 'public');
    }
  };
  visit(whole, 0, true);
  return found;
}
