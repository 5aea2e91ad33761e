import { classType, layoutOf } from '../check/model';
import type { BaseClass, ClassEntity, FunctionBody } from '../check/model';
import { fieldAt, shifted, storeRaw } from './access';
import { EVERY_EXIT, type Exits } from './cleanups';
import type { Lowering, MemoryPlace } from './context';
import { initialize } from './initialize';
import { destroyLater, fullExpression } from './lifetimes';
import type { Placement } from './linker';
import { virtualTables } from './vtables';

/** What a constructor or destructor does for the bases and members of its object. */
export class ObjectParts {
  private readonly f: Lowering;
  private readonly entity: ClassEntity;
  private readonly self: MemoryPlace;
  /** Absent for a complete object, which alone looks after the virtual bases. */
  private readonly placement?: Placement;

  constructor(f: Lowering, entity: ClassEntity, self: MemoryPlace, placement?: Placement) {
    this.f = f;
    this.entity = entity;
    this.self = self;
    this.placement = placement;
  }

  construct({ delegate, bases, fields }: FunctionBody): void {
    const { f, self, placement } = this;
    const undo: Exits = { unwind: f.side === 'host' };
    if (delegate) {
      fullExpression(f, () => initialize(f, self, delegate.type, delegate, { base: placement }));
      destroyLater(f, self, delegate.type, { on: undo, placement });
      return;
    }
    for (const { base, value } of bases) {
      if (base.virtual && placement) continue;
      const within = this.placementOf(base);
      fullExpression(f, () =>
        initialize(f, this.baseAt(base), classType(base.entity), value, { base: within }),
      );
      this.destroyBaseLater(base, undo);
    }
    this.setVirtualTables();
    for (const { field, value } of fields) {
      fullExpression(f, () => initialize(f, fieldAt(self, field), field.type, value));
      if (field.name !== '') destroyLater(f, fieldAt(self, field), field.type, { on: undo });
    }
  }

  destroyLater(): void {
    const { f, entity, self } = this;
    this.setVirtualTables();
    const shared = this.placement ? [] : layoutOf(entity).virtualBases;
    for (const base of [...shared, ...entity.bases.filter((it) => !it.virtual)])
      this.destroyBaseLater(base, EVERY_EXIT);
    if (entity.key === 'union') return;
    for (const field of entity.fields)
      if (field.name !== '') destroyLater(f, fieldAt(self, field), field.type);
  }

  private offsetOf(base: BaseClass): number {
    const shared = base.virtual && layoutOf(this.entity).virtualBases.find((it) => it.entity === base.entity);
    return (shared || base).offset;
  }

  private baseAt(base: BaseClass): MemoryPlace {
    return shifted(this.self, this.offsetOf(base));
  }

  private placementOf(base: BaseClass): Placement {
    const { whole, offset } = this.placement ?? { whole: this.entity, offset: 0 };
    return { whole, offset: offset + this.offsetOf(base) };
  }

  private destroyBaseLater(base: BaseClass, on: Exits): void {
    destroyLater(this.f, this.baseAt(base), classType(base.entity), {
      on,
      placement: this.placementOf(base),
    });
  }

  private setVirtualTables(): void {
    const { f, entity } = this;
    if (!layoutOf(entity).dynamic) return;
    for (const { offset, address } of virtualTables(f.linker, f.unit, entity, this.placement)) {
      storeRaw(f, shifted(this.self, offset), address);
    }
  }
}
