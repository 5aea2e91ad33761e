import type { BaseClass, ClassEntity, Type } from '../model';
import { completeClass } from './complete';

/** Direct and indirect, nearest first along each branch. */
export function allBases(entity: ClassEntity): ClassEntity[] {
  const found = new Set<ClassEntity>();
  const visit = ({ bases }: ClassEntity) => {
    for (const base of bases) if (!found.has(base.entity) && found.add(base.entity)) visit(base.entity);
  };
  visit(entity);
  return [...found];
}

export function derivesFrom(derived: ClassEntity, base: ClassEntity): boolean {
  if (derived === base) return false;
  if (derived.detail.state === 'declared') completeClass(derived);
  return derived.bases.some(({ entity }) => entity === base || derivesFrom(entity, base));
}

export function isDerivedType(derived: Type, base: Type): boolean {
  return derived.kind === 'class' && base.kind === 'class' && derivesFrom(derived.entity, base.entity);
}

/** Every way from a class down to a base, each as the direct bases passed through. */
export function routesTo(derived: ClassEntity, base: ClassEntity): BaseClass[][] {
  if (derived === base) return [[]];
  return derived.bases.flatMap((step) => routesTo(step.entity, base).map((rest) => [step, ...rest]));
}

/** A route as the typed tree wants it, which jumps straight to its last virtual base. */
export function pathAlong(derived: ClassEntity, route: readonly BaseClass[]): BaseClass[] {
  const last = route.findLastIndex((step) => step.virtual);
  if (last < 0) return [...route];
  const shared = derived.layout?.virtualBases.find(({ entity }) => entity === route[last].entity);
  return [shared ?? route[last], ...route.slice(last + 1)];
}

/** Whether all routes end at one subobject. */
export function isUnambiguous(derived: ClassEntity, routes: readonly (readonly BaseClass[])[]): boolean {
  if (routes.length === 1) return true;
  const places = routes.map((route) =>
    pathAlong(derived, route)
      .map((step) => `${step.entity.id}${step.virtual ? 'v' : ''}`)
      .join(),
  );
  return new Set(places).size === 1;
}

/** The offset of a base in a complete object of the derived class. */
export function offsetOfBase(derived: ClassEntity, base: ClassEntity): number {
  return pathAlong(derived, routesTo(derived, base).at(0) ?? []).reduce((sum, step) => sum + step.offset, 0);
}
