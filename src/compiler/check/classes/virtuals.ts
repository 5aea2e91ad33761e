import { functionKey } from '../declarations/functions';
import { layoutOf } from '../model';
import type { ClassEntity, FunctionEntity, Type, VirtualSlot, VirtualTable } from '../model';
import { declaredIn } from '../names/scope';
import { CONVERSION, DESTRUCTOR } from '../names/symbols';
import type { FunctionSyntax } from '../names/symbols';
import { declaredHere, error, quote, unsupported } from '../report';
import { hasError, keyOfParameters, sameType } from '../types/relations';
import { allBases, derivesFrom, offsetOfBase } from './hierarchy';
import { primaryBaseOf } from './layout';

function overrides(a: FunctionEntity, b: FunctionEntity): boolean {
  if (a.role === 'destructor') return b.role === 'destructor';
  return a.name === b.name && keyOfParameters(a.type) === keyOfParameters(b.type);
}

function keyOfMember({ role, name }: FunctionEntity): string {
  return role === 'destructor' ? DESTRUCTOR : name.startsWith('operator ') ? CONVERSION : name;
}

function classBehind(type: Type): ClassEntity | undefined {
  return (type.kind === 'pointer' || type.kind === 'reference') && type.target.kind === 'class'
    ? type.target.entity
    : undefined;
}

function checkOverride({ scope }: ClassEntity, member: FunctionEntity, overridden: FunctionEntity): void {
  const [result, expected] = [member.type.result, overridden.type.result];
  const [derived, base] = [classBehind(result), classBehind(expected)];
  const covariant = derived && base && (derived === base || derivesFrom(derived, base));
  if (overridden.detail.final) {
    error(
      scope,
      member.span,
      'invalid-override',
      `\`${member.name}\` is \`final\` in a base class`,
      declaredHere(overridden),
    );
  } else if (!sameType(result, expected) && !covariant && !hasError(result) && !hasError(expected)) {
    error(
      scope,
      member.span,
      'invalid-override',
      `\`${member.name}\` returns ${quote(result)}, but the function that it overrides returns ${quote(expected)}`,
      declaredHere(overridden),
    );
  } else if (member.space !== overridden.space && !member.inferredSpace && !overridden.inferredSpace) {
    error(
      scope,
      member.span,
      'invalid-override',
      `\`${member.name}\` must have the same \`__host__\` and \`__device__\` qualifiers as the function that it overrides`,
      declaredHere(overridden),
    );
  }
}

/** `written` holds the member functions as the class declares them. */
export function assignVirtualSlots(entity: ClassEntity, written: readonly FunctionSyntax[]): void {
  const { virtuals, scope } = entity;
  const inherited = allBases(entity).flatMap((base) => base.virtuals);
  const marked = written.filter(
    (each) => each.specifiers.keywords.has('virtual') || each.override || each.definedAs === 'pure',
  );
  // `delete` chooses its deallocator by the static type, which would pass this one over.
  const deallocator = written.find((each) => functionKey(each) === 'operator delete');
  if (deallocator && inherited.some(({ role }) => role === 'destructor')) {
    unsupported(
      scope,
      deallocator.declarator.span,
      '`operator delete` in a class that inherits a virtual destructor',
    );
  }
  virtuals.push(...(primaryBaseOf(entity)?.entity.virtuals ?? []));
  for (const key of new Set([...marked.map(functionKey), ...inherited.map(keyOfMember)])) {
    for (const member of declaredIn(scope, key)) {
      if (member.kind !== 'function' || member.parent !== entity) continue;
      const overridden = inherited.find((each) => overrides(member, each));
      if (overridden) checkOverride(entity, member, overridden);
      const claims = marked.some((each) => each.override && each.declarator.name?.last.span === member.span);
      if (
        !overridden &&
        (claims || (member.pure && !member.detail.virtual)) &&
        !entity.detail.broken &&
        !hasError(member.type)
      ) {
        error(
          scope,
          member.span,
          'invalid-override',
          `\`${member.name}\` ${claims ? 'is marked `override`, but overrides nothing' : 'is not `virtual`, so it cannot be `= 0`'}`,
          {
            help: 'The base function must be `virtual`, and the name, parameters and `const` must all match.',
          },
        );
      }
      if (!overridden && !member.detail.virtual) continue;
      if (member.role !== 'method' && member.role !== 'destructor') {
        error(scope, member.span, 'invalid-member', 'a constructor or a static function cannot be virtual');
        continue;
      }
      member.detail.virtual = true;
      // An override with a covariant result takes a new slot, since callers of the old one expect the old type.
      const slot = virtuals.findIndex(
        (each) => overrides(member, each) && sameType(each.type.result, member.type.result),
      );
      member.virtualSlot = slot < 0 ? virtuals.length : slot;
      virtuals[member.virtualSlot] = member;
    }
  }
}

interface Subobject {
  readonly entity: ClassEntity;
  readonly offset: number;
  readonly parts: readonly Subobject[];
  readonly sharesTable: boolean;
}

function contains(outer: Subobject, inner: Subobject): boolean {
  return outer === inner || outer.parts.some((part) => contains(part, inner));
}

export function virtualTablesOf(entity: ClassEntity, whole = entity, start = 0): VirtualTable[] {
  const offsetOfShared = (base: ClassEntity) =>
    (layoutOf(whole).virtualBases.find((each) => each.entity === base)?.offset ?? 0) - start;
  const all: Subobject[] = [];
  const shared = new Map<ClassEntity, Subobject>();
  const visit = (part: ClassEntity, offset: number, sharesTable: boolean): Subobject => {
    const parts: Subobject[] = [];
    const subobject = { entity: part, offset, parts, sharesTable };
    all.push(subobject);
    for (const base of part.bases) {
      if (base.virtual && !shared.has(base.entity))
        shared.set(base.entity, visit(base.entity, offsetOfShared(base.entity), false));
      parts.push(
        (base.virtual && shared.get(base.entity)) ||
          visit(base.entity, offset + base.offset, base === primaryBaseOf(part)),
      );
    }
    return subobject;
  };
  visit(entity, 0, false);
  const slotFor = (subobject: Subobject, declared: FunctionEntity): VirtualSlot => {
    let best = { at: subobject, function: declared };
    const holders = all.filter((each) => contains(each, subobject));
    for (const at of holders) {
      const member = at.entity.virtuals.findLast(
        (each) => each.parent === at.entity && overrides(each, declared),
      );
      if (member && contains(at, best.at)) best = { at, function: member };
    }
    if (best.at === subobject)
      best.function = subobject.entity.virtuals.findLast((each) => overrides(each, declared)) ?? declared;
    const [derived, base] = [classBehind(best.function.type.result), classBehind(declared.type.result)];
    return {
      function: best.function,
      thisOffset: best.at.offset - subobject.offset,
      resultOffset: derived && base ? offsetOfBase(derived, base) : 0,
    };
  };
  return all
    .filter((each) => !each.sharesTable && layoutOf(each.entity).dynamic)
    .map((each) => ({
      subobject: each.entity,
      offset: each.offset,
      slots: each.entity.virtuals.map((declared) => slotFor(each, declared)),
      virtualBaseOffsets: layoutOf(each.entity).virtualBases.map(
        (base) => offsetOfShared(base.entity) - each.offset,
      ),
    }));
}

const knownOverriders = new WeakMap<ClassEntity, readonly FunctionEntity[]>();

export function finalOverriders(entity: ClassEntity): readonly FunctionEntity[] {
  if (!layoutOf(entity).dynamic) return [];
  let found = knownOverriders.get(entity);
  if (!found) {
    found = virtualTablesOf(entity).flatMap(({ slots }) => slots.map((slot) => slot.function));
    knownOverriders.set(entity, found);
  }
  return found;
}

/** A pure virtual function that nothing overrides. */
export function abstractMemberOf(entity: ClassEntity): FunctionEntity | undefined {
  return finalOverriders(entity).find((each) => each.pure);
}

export function isPolymorphic(entity: ClassEntity): boolean {
  return entity.virtuals.length > 0 || entity.bases.some((base) => isPolymorphic(base.entity));
}
