import type { Constant } from '../../ir/instruction';
import type { Global, GlobalSpace } from '../../ir/module';
import type { Span } from '../../ir/span';
import { evaluateStatic, isNotConstant, type Storage, type Value } from '../check/constant';
import { alignOf, innermostElement, isConst, qualifiedName, sizeOf } from '../check/model';
import type { ExpressionOf, Type, VariableEntity } from '../check/model';
import { POINTER_BYTES, type Unit } from './abi';
import { pointerToFunction } from './forwarders';
import { Image } from './image';
import type { Linker } from './linker';
import { memberPointerWords } from './member-pointers';
import { i64 } from './operands';
import { startUpFunction } from './statics';
import { virtualTables } from './vtables';

export type GlobalConstant = Extract<Constant, { kind: 'global' }>;

export interface StaticVariable {
  readonly address: GlobalConstant;
  /** Its initialiser has to run, since its value could not be worked out here. */
  dynamic: boolean;
}

export interface HiddenGlobal {
  readonly name: string;
  readonly size: number;
  readonly span: Span;
  readonly align?: number;
  readonly writable?: boolean;
  readonly image?: Image;
}

/** The host can always run an initialiser instead, so a long one is not worth the wait while typing. */
const HOST_EVALUATION = { exact: true, emptyConstructors: true, stepLimit: 200_000 };

/** The module's variables with static storage, its literals and its tables. */
export class Globals {
  readonly all: Global[] = [];
  /** What constructs each host variable outside functions, and arranges to destroy it. */
  readonly startUp = new Map<VariableEntity, Constant>();

  private readonly linker: Linker;
  private readonly variables = new Map<string, StaticVariable>();
  private readonly hiddenOnes = new Map<string, GlobalConstant>();

  constructor(linker: Linker) {
    this.linker = linker;
  }

  /** Memory that the compiler made up, shared by all who use the same `key` on one side. */
  hidden(unit: Unit, key: string, describe: () => HiddenGlobal): GlobalConstant {
    let address = this.hiddenOnes.get(`${unit.side} ${key}`);
    if (!address) {
      address = this.reserve();
      this.hiddenOnes.set(`${unit.side} ${key}`, address);
      const { name, size, span, align = POINTER_BYTES, writable, image } = describe();
      const space = unit.side === 'host' ? 'host' : 'global';
      const type = this.linker.types.opaque(name, size);
      const readOnly = !writable;
      this.all[address.index] = {
        name,
        space,
        size,
        align,
        type,
        span,
        hidden: true,
        readOnly,
        ...image?.contents,
      };
    }
    return address;
  }

  /** A read-only copy of how a global starts out. */
  original(unit: Unit, { index }: GlobalConstant): GlobalConstant {
    const { name, size, span, bytes, pointers } = this.all[index];
    const copy = this.hidden(unit, `original of ${index}`, () => ({ name, size, span }));
    this.all[copy.index] = { ...this.all[copy.index], bytes, pointers };
    return copy;
  }

  literal(unit: Unit, { units, type, span }: ExpressionOf<'string'>): GlobalConstant {
    return this.string(unit, units, sizeOf(innermostElement(type)), span);
  }

  string(unit: Unit, units: readonly number[], unitBytes: number, span: Span): GlobalConstant {
    return this.hidden(unit, `string ${unitBytes} ${units.join()}`, () => {
      const image = new Image();
      units.forEach((value, index) => image.integer(index * unitBytes, value, unitBytes * 8));
      return { name: 'string literal', size: (units.length + 1) * unitBytes, align: unitBytes, span, image };
    });
  }

  variable(from: Unit, named: VariableEntity, usedAt: Span): StaticVariable {
    const definition = from.program.definitionOf(named);
    const space = spaceOf(definition, from);
    const [unit, variable] =
      space === 'managed' ? this.linker.onDevice(from, definition) : [from, definition];
    // Kernels may each give the one dynamic shared allocation a different name and type.
    const key = `${space} ${unit.program.symbolOf(variable)} ${space === 'dynamic-shared' ? variable.id : ''}`;
    let entry = this.variables.get(key);
    if (!entry) {
      entry = { address: this.reserve(), dynamic: false };
      this.variables.set(key, entry);
      this.define(space === 'host' ? { ...unit, side: 'host' } : unit, variable, space, entry, usedAt);
    }
    return entry;
  }

  private reserve(): GlobalConstant {
    return { kind: 'global', index: this.all.length++, offset: 0 };
  }

  private define(
    unit: Unit,
    variable: VariableEntity,
    space: GlobalSpace,
    entry: StaticVariable,
    usedAt: Span,
  ): void {
    const { linker } = this;
    const placeholder = space === 'host' && variable.memory !== undefined;
    const image =
      placeholder || variable.memory === 'shared' ? undefined : this.imageOf(unit, variable, entry, usedAt);
    const real = placeholder && variable.memory !== 'shared' ? linker.onDevice(unit, variable) : undefined;
    const { type, span } = variable;
    const hidden =
      variable.library ||
      variable.hidden ||
      (placeholder && !real) ||
      (!variable.memory && space !== 'host' && !isLocal(variable));
    const name = isLocal(variable) ? variable.name : qualifiedName(variable);
    this.all[entry.address.index] = {
      name,
      space,
      size: space === 'dynamic-shared' ? 0 : sizeOf(type),
      align: Math.max(alignOf(type), variable.attributes?.align ?? 1),
      type: linker.types.idOf(unit, type),
      span,
      hidden,
      readOnly:
        !variable.memory && !entry.dynamic && isConst(type) && innermostElement(type).kind !== 'class',
      ...image?.contents,
      ...(real && { placeholderFor: this.variable(...real, usedAt).address.index }),
    };
    if (space !== 'host' || placeholder || isLocal(variable) || variable.storage === 'thread') return;
    const startUp = startUpFunction(linker, unit, variable, entry.dynamic);
    if (startUp) this.startUp.set(variable, startUp);
  }

  private imageOf(
    unit: Unit,
    variable: VariableEntity,
    entry: StaticVariable,
    usedAt: Span,
  ): Image | undefined {
    const initializer = unit.program.initializerOf(variable);
    if (!initializer && !variable.defined) this.linker.reportUndefined(variable, usedAt);
    if (!initializer || initializer.kind === 'uninitialized' || initializer.kind === 'zero') return undefined;
    const onHost = unit.side === 'host';
    const options = onHost ? HOST_EVALUATION : { emptyConstructors: true };
    const result = evaluateStatic(unit.program, variable, initializer, options);
    if (!isNotConstant(result)) return this.encode(unit, result, variable.span);
    entry.dynamic = onHost;
    if (!onHost) {
      this.linker.report({
        code: 'device-dynamic-initializer',
        message: `device code uses \`${variable.name}\`, whose value is known only at run time`,
        span: this.linker.files[usedAt.file].library ? variable.span : usedAt,
        notes: [{ text: result.reason, span: result.span }],
        help: 'Pass the value to the kernel as an argument.',
      });
    }
    return undefined;
  }

  private encode(unit: Unit, storage: Storage, span: Span): Image {
    const image = new Image();
    for (const [bit, { value, type, width }] of storage.cells) {
      const offset = Math.floor(bit / 8);
      if (typeof value === 'bigint') {
        image.integer(offset, value, width ?? sizeOf(type) * 8, bit % 8);
      } else if (typeof value === 'number') {
        image.float(offset, value, sizeOf(type) === 4 ? 'f32' : 'f64');
      } else {
        const words = this.wordsOf(unit, value, type, span);
        words.forEach((word, index) => image.pointer(offset + index * POINTER_BYTES, word));
      }
    }
    return image;
  }

  private wordsOf(unit: Unit, value: Exclude<Value, bigint | number>, type: Type, span: Span): Constant[] {
    switch (value.kind) {
      case 'function':
        return [pointerToFunction(this.linker, unit, value.function, span)];
      case 'table':
        return [virtualTables(this.linker, unit, value.entity)[value.index].address];
      case 'member':
        return value.member && type.kind === 'member-pointer'
          ? memberPointerWords(this.linker, unit, value.member, value.offset, span)
          : [];
      case 'pointer': {
        const { storage, offset } = value;
        if (!storage || storage.origin.kind === 'transient') return [i64(offset)];
        const { origin } = storage;
        const start =
          origin.kind === 'string'
            ? this.literal(unit, origin.literal)
            : this.variable(unit, origin.variable, span).address;
        return [{ ...start, offset }];
      }
    }
  }
}

export function isLocal(variable: VariableEntity): boolean {
  return variable.parent?.kind === 'function';
}

/** On the host a device variable is only a placeholder. Device code gets its own copy of a host constant. */
function spaceOf(variable: VariableEntity, { side }: Unit): GlobalSpace {
  if (variable.memory === 'managed') return 'managed';
  if (side === 'host') return 'host';
  if (variable.memory === 'shared') return variable.defined ? 'shared' : 'dynamic-shared';
  if (variable.memory === 'constant') return 'constant';
  return variable.memory || isLocal(variable) || isConst(variable.type) ? 'global' : 'host';
}
