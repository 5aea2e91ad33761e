import { roundUp } from '../../../ir/round-up';
import { alignOf, innermostElement, layoutOf, sizeOf } from '../model';
import type { BaseClass, ClassEntity, FieldEntity } from '../model';

/** The base that shares the class's table pointer. */
export function primaryBaseOf(entity: ClassEntity): BaseClass | undefined {
  return entity.bases.find((base) => !base.virtual && layoutOf(base.entity).dynamic);
}

/** The empty classes inside an object at `offset`. Two of one type may not share an address. */
function emptyParts(entity: ClassEntity, offset: number): string[] {
  const own = layoutOf(entity).empty ? [`${entity.id}@${offset}`] : [];
  const first = entity.fields.at(0);
  const type = first && innermostElement(first.type);
  const member = first && type?.kind === 'class' ? emptyParts(type.entity, offset + first.offset) : [];
  return [
    ...own,
    ...member,
    ...entity.bases.flatMap((base) => (base.virtual ? [] : emptyParts(base.entity, offset + base.offset))),
  ];
}

/** Places the parts of one class by the Itanium ABI, as GCC does on x86-64. */
class Layout {
  /** In bits, without tail padding. */
  private used = 0;
  private extent = 0;
  private readonly empties = new Set<string>();
  align = 1;

  constructor(
    private readonly entity: ClassEntity,
    private readonly pack: number | undefined,
  ) {}

  get size(): number {
    return Math.max(this.extent, Math.ceil(this.used / 8));
  }

  addTablePointer(): void {
    this.used = 64;
    this.align = 8;
  }

  private firstFree(part: ClassEntity, start: number, align: number): number {
    let offset = start;
    while (emptyParts(part, offset).some((each) => this.empties.has(each)))
      offset = Math.max(offset + align, roundUp(Math.ceil(this.used / 8), align));
    for (const each of emptyParts(part, offset)) this.empties.add(each);
    return offset;
  }

  addBase(base: BaseClass): void {
    const { empty, size, baseSize, baseAlign } = layoutOf(base.entity);
    const align = Math.min(baseAlign, this.pack ?? baseAlign);
    base.offset = this.firstFree(base.entity, empty ? 0 : roundUp(Math.ceil(this.used / 8), align), align);
    if (empty) this.extent = Math.max(this.extent, base.offset + size);
    else this.used = (base.offset + baseSize) * 8;
    this.align = Math.max(this.align, align);
  }

  addField(field: FieldEntity): void {
    const packed = this.entity.attributes?.packed || field.attributes?.packed;
    const natural = alignOf(field.type);
    const align = Math.min(
      Math.max(packed ? 1 : natural, field.attributes?.align ?? 1),
      this.pack ?? Infinity,
    );
    const start = this.entity.key === 'union' ? 0 : this.used;
    const size = sizeOf(field.type);
    let end: number;
    if (field.bits) {
      const { width } = field.bits;
      const tight = align < natural;
      const straddles = !tight && (start % (size * 8)) + width > size * 8;
      const bit = width === 0 || straddles ? roundUp(start, size * 8) : start;
      field.offset = tight ? Math.floor(bit / 8) : Math.floor(bit / (size * 8)) * size;
      field.bits.shift = bit - field.offset * 8;
      end = bit + width;
    } else {
      const element = innermostElement(field.type);
      field.offset = roundUp(Math.ceil(start / 8), align);
      if (element.kind === 'class' && this.empties.size > 0)
        field.offset = this.firstFree(element.entity, field.offset, align);
      end = (field.offset + size) * 8;
    }
    this.used = Math.max(this.used, end);
    if (!isPadding(field)) this.align = Math.max(this.align, align);
  }
}

function isPadding({ name, bits }: FieldEntity): boolean {
  return name === '' && bits !== undefined;
}

function collectVirtualBases(entity: ClassEntity): BaseClass[] {
  const all = entity.bases.flatMap((base) => [
    ...layoutOf(base.entity).virtualBases,
    ...(base.virtual ? [base] : []),
  ]);
  const distinct = all.filter(
    (base, index) => all.findIndex((other) => other.entity === base.entity) === index,
  );
  return distinct.map(
    (base) => entity.bases.find((direct) => direct.virtual && direct.entity === base.entity) ?? { ...base },
  );
}

/** A `plain` class has no constructor or destructor of its own. If it is also C-like, its tail padding is never reused. */
export function layOut(entity: ClassEntity, plain: boolean, pack?: number): void {
  const { bases, fields } = entity;
  const layout = new Layout(entity, pack);
  const primary = primaryBaseOf(entity);
  const virtualBases = collectVirtualBases(entity);
  const dynamic = entity.virtuals.length > 0 || virtualBases.length > 0 || primary !== undefined;
  if (primary) layout.addBase(primary);
  else if (dynamic) layout.addTablePointer();
  for (const base of bases) if (base !== primary && !base.virtual) layout.addBase(base);
  for (const field of fields) layout.addField(field);
  const empty = !dynamic && fields.length === 0 && bases.every((base) => layoutOf(base.entity).empty);
  const baseAlign = Math.max(layout.align, entity.attributes?.align ?? 1);
  const unpadded = layout.size;
  for (const base of virtualBases) layout.addBase(base);
  const align = Math.max(layout.align, baseAlign);
  const size = roundUp(Math.max(layout.size, empty ? 1 : 0), align);
  const cLike =
    plain &&
    !dynamic &&
    bases.length === 0 &&
    entity.detail.fieldInitializers.size === 0 &&
    fields.every(({ access }) => access !== 'private' && access !== 'protected');
  fields.splice(0, fields.length, ...fields.filter((field) => !isPadding(field)));
  for (const field of fields) keepUnitInside(field, size);
  entity.layout = {
    size,
    align,
    baseSize: empty ? 0 : cLike ? size : unpadded,
    baseAlign,
    dynamic,
    empty,
    virtualBases,
  };
}

/** In a packed class, the unit that holds a bit-field could otherwise reach past the end. */
function keepUnitInside(field: FieldEntity, size: number): void {
  const excess = Math.min(field.offset, field.offset + sizeOf(field.type) - size);
  if (!field.bits || excess <= 0) return;
  field.offset -= excess;
  field.bits.shift += excess * 8;
}
