import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { defaultMemberValue } from '../classes/construction';
import { constructorsOf } from '../classes/special-members';
import { make } from '../expressions/build';
import { integerConstant } from '../expressions/constants';
import type { Braced, Operand } from '../expressions/operand';
import { classType, layoutOf } from '../model';
import type { ArrayType, ClassEntity, ClassType, Expression, FieldEntity, Type } from '../model';
import { observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { reportUnknown } from '../names/unknown';
import { error, fail, poison, quote } from '../report';
import { isComplete } from '../types/complete';
import { findConversion } from './implicit';
import { valueInitialize } from './initialize';
import { initializeElement, isStringFor, listInitialize } from './list';

const MAX_DESIGNATED_INDEX = 1 << 20;
/** The rest of a longer array, as in `int a[N] = {0}`, is cleared in one go. */
const MOST_STORED_ZEROS = 1024;

export function isAggregate(type: Type): boolean {
  if (type.kind !== 'class') return type.kind === 'array';
  const { entity } = type;
  if (!isComplete(type) || entity.closure || layoutOf(entity).dynamic) return false;
  if ([...entity.bases, ...entity.fields].some(({ access }) => access !== 'public')) return false;
  return constructorsOf(entity).every(
    (each) =>
      each.kind === 'function' &&
      each.parent === entity &&
      !each.detail.explicit &&
      (each.detail.defaulted || each.detail.deleted),
  );
}

/** Reads a list's elements in order. Braces may be left out, so one list can fill several nested aggregates. */
class Reader {
  private position = 0;
  /** How many of the current element's designators have been followed. */
  private followed = 0;
  failed = false;

  constructor(
    private readonly scope: Scope,
    private readonly list: Braced,
  ) {}

  get item(): Operand | undefined {
    return this.failed ? undefined : this.list.items.at(this.position);
  }

  private get designator(): ast.Designator | undefined {
    return this.list.designators?.[this.position]?.at(this.followed);
  }

  /** A fresh designator belongs to the outermost aggregate, so it ends any that the list had slipped into. */
  private continues(outermost: boolean): boolean {
    return this.item !== undefined && (outermost || this.followed > 0 || !this.designator);
  }

  private refuse(span: Span, message: string): void {
    error(this.scope, span, 'invalid-designator', message);
    this.failed = true;
  }

  private takesWhole(type: ArrayType | ClassType, item: Operand): boolean {
    if (item.kind === 'braced') return true;
    if (type.kind === 'array') return isStringFor(item, type) || type.length === 0;
    return (
      type.entity.fields.length + type.entity.bases.length === 0 ||
      findConversion(this.scope, item, type) !== undefined
    );
  }

  private readPart(type: Type, item: Operand, name?: string): Expression {
    const aggregate = (type.kind === 'array' || type.kind === 'class') && isAggregate(type);
    if (aggregate && (this.designator || !this.takesWhole(type, item))) return this.read(type, false);
    if (this.designator) this.refuse(item.span, `${quote(type)} has no parts to name`);
    this.position++;
    this.followed = 0;
    return initializeElement(this.scope, type, item, name);
  }

  read(type: ArrayType | ClassType, outermost: boolean): Expression {
    const start = this.position;
    const value =
      type.kind === 'array' ? this.readArray(type, outermost) : this.readClass(type.entity, outermost);
    if (!outermost && this.position === start && !this.failed)
      this.refuse(this.list.span, `${quote(type)} has no room for this value`);
    return value;
  }

  private omitted(type: Type): Expression {
    const { span } = this.list;
    return type.kind === 'reference'
      ? valueInitialize(this.scope, type, span)
      : listInitialize(this.scope, type, { kind: 'braced', items: [], span }, false, {
          action: 'initialize',
        });
  }

  private readArray(type: ArrayType, outermost: boolean): Expression {
    const given: (Expression | undefined)[] = [];
    const limit = type.length ?? Infinity;
    let index = 0;
    // An element that was entered through a designator has none left, and still belongs here.
    for (let item = this.item; item && this.continues(outermost); item = this.item) {
      const { designator } = this;
      if (designator) {
        index =
          designator.kind === 'index'
            ? Number(integerConstant(this.scope, designator.index, 'an array designator') ?? 0n)
            : -1;
        if (index < 0 || index >= Math.min(limit, MAX_DESIGNATED_INDEX))
          this.refuse(item.span, `this designator names no element of ${quote(type)}`);
        this.followed++;
      }
      if (index >= limit || this.failed) break;
      given[index++] = this.readPart(type.element, item);
    }
    const sized = type.runtimeLength ? type : { ...type, length: type.length ?? given.length };
    const rest = given.length === sized.length ? undefined : this.omitted(type.element);
    const cleared = rest && isZero(rest) && (sized.length ?? 0) > MOST_STORED_ZEROS;
    const filler = cleared ? make({ kind: 'zero' }, type.element, this.list.span) : rest;
    if (given.length === 0 && filler?.kind !== 'error' && (!filler || isZero(filler)))
      return make({ kind: 'zero' }, sized, this.list.span);
    return make(
      { kind: 'array', elements: Array.from(given, (each) => each ?? this.omitted(type.element)), filler },
      sized,
      this.list.span,
    );
  }

  private designatedField(entity: ClassEntity, designator: ast.Designator, span: Span): number {
    if (designator.kind === 'index') {
      this.refuse(span, `\`${entity.name}\` is not an array`);
      return -1;
    }
    const { name } = designator;
    const holds = (field: FieldEntity): boolean =>
      field.name === name.text ||
      (field.name === '' && field.type.kind === 'class' && field.type.entity.fields.some(holds));
    const index = entity.fields.findIndex(holds);
    if (index < 0) {
      reportUnknown(this.scope, { kind: 'identifier', ...name }, entity.scope, 'name');
      this.failed = true;
    } else if (entity.fields[index].name !== '') {
      observeName(this.scope, name.span, entity.fields[index]);
      this.followed++;
    }
    return index;
  }

  private readClass(entity: ClassEntity, outermost: boolean): Expression {
    const { span } = this.list;
    const isUnion = entity.key === 'union';
    const bases = entity.bases.map((base) => {
      const item = this.designator ? undefined : this.item;
      return {
        base,
        value: item ? this.readPart(classType(base.entity), item) : this.omitted(classType(base.entity)),
      };
    });
    const given = new Map<FieldEntity, Expression>();
    let next = 0;
    for (
      let item = this.item;
      item && this.continues(outermost || this.namesMemberOf(entity));
      item = this.item
    ) {
      const index = this.designator ? this.designatedField(entity, this.designator, item.span) : next;
      if (index >= 0 && index < next - 1)
        this.refuse(item.span, 'in C++, designated fields must come in the order in which they are declared');
      if (this.failed || index >= entity.fields.length || (isUnion && given.size > 0)) break;
      const field = entity.fields[index];
      if (given.has(field)) this.refuse(item.span, `\`${field.name}\` is initialised twice`);
      else given.set(field, this.readPart(field.type, item, field.name));
      next = index + 1;
    }
    const { fieldInitializers } = entity.detail;
    const active = [...given.keys(), ...fieldInitializers.keys(), ...entity.fields].slice(0, 1);
    const fields = (isUnion ? active : entity.fields).map((field) => {
      const preset = given.has(field) ? undefined : defaultMemberValue(this.scope, field);
      const value =
        given.get(field) ??
        (preset
          ? make({ kind: 'with-this', value: preset }, preset.type, preset.span, preset.category)
          : this.omitted(field.type));
      return { field, value };
    });
    const allZero = given.size === 0 && [...bases, ...fields].every(({ value }) => isZero(value));
    return make(allZero ? { kind: 'zero' } : { kind: 'record', bases, fields }, classType(entity), span);
  }

  /** The members of an anonymous struct are designated as if they were the outer one's, as are `.a.x` and `.a.y`. */
  private namesMemberOf(entity: ClassEntity): boolean {
    const { designator } = this;
    if (designator?.kind !== 'field') return false;
    if (entity.name === '') return entity.scope.names.has(designator.name.text);
    const [current, previous] = [
      this.list.designators?.[this.position],
      this.list.designators?.[this.position - 1],
    ];
    const spell = (steps: readonly ast.Designator[] | undefined) =>
      steps
        ?.slice(0, -1)
        .map((step) => (step.kind === 'field' ? step.name.text : ''))
        .join('.');
    const last = current?.at(-1);
    if (
      !current ||
      !spell(current) ||
      spell(current) !== spell(previous) ||
      last?.kind !== 'field' ||
      !entity.scope.names.has(last.name.text)
    )
      return false;
    this.followed = current.length - 1;
    return true;
  }
}

function isZero(value: Expression): boolean {
  return (
    value.kind === 'zero' ||
    (value.kind === 'integer' && value.value === 0n) ||
    (value.kind === 'float' && Object.is(value.value, 0))
  );
}

export function initializeAggregate(scope: Scope, type: ArrayType | ClassType, list: Braced): Expression {
  const reader = new Reader(scope, list);
  const value = reader.read(type, true);
  const extra = reader.item;
  if (extra)
    return fail(
      scope,
      extra.span,
      'too-many-initializers',
      `this list has more values than ${quote(type)} can hold`,
    );
  return reader.failed ? poison(list.span) : value;
}
