// A few lines can make a class or a type whose spelling, or whose ways to its bases, double at each of them.
import { Runaway } from './checker';
import type { ClassEntity, TemplateArgument } from './model';

const MOST_BASE_ROUTES = 256;
const MOST_TYPE_PARTS = 10_000;

const baseRoutes = new WeakMap<ClassEntity, number>();
const typeParts = new WeakMap<ClassEntity, number>();

/** Call as `derived` gains `base`. */
export function limitBases(derived: ClassEntity, base: ClassEntity): void {
  const routes = (baseRoutes.get(derived) ?? 0) + (baseRoutes.get(base) ?? 0) + 1;
  if (routes > MOST_BASE_ROUTES) throw new Runaway();
  baseRoutes.set(derived, routes);
}

function partsOf(argument: TemplateArgument): number {
  if (argument.kind === 'class') return typeParts.get(argument.entity) ?? 1;
  if (argument.kind === 'pack') return total(argument.items);
  if (argument.kind === 'function') return total([argument.result, ...argument.parameters]);
  if (argument.kind === 'array') return partsOf(argument.element);
  return 'target' in argument ? partsOf(argument.target) : 1;
}

function total(items: readonly TemplateArgument[]): number {
  return items.reduce((sum, item) => sum + partsOf(item), 1);
}

/** Call as a function type is made. */
export function limitSignature(types: readonly TemplateArgument[]): void {
  if (total(types) > MOST_TYPE_PARTS) throw new Runaway();
}

/** Call as a class template is instantiated. */
export function limitArguments(instance: ClassEntity, args: readonly TemplateArgument[]): void {
  const parts = total(args);
  if (parts > MOST_TYPE_PARTS) throw new Runaway();
  typeParts.set(instance, parts);
}
