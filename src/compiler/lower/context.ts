import type { TypeId } from '../../ir/data-type';
import type { BlockId, Instruction, Operand, Register, StatementRole, ValueType } from '../../ir/instruction';
import type { IrFunction, KernelInfo, Side, Slot, Variable } from '../../ir/module';
import type { Span } from '../../ir/span';
import { alignOf, sizeOf, VOID } from '../check/model';
import type { CheckedProgram, FieldEntity, Label, Type, VariableEntity } from '../check/model';
import { registerType, type Unit } from './abi';
import { Builder } from './builder';
import { Cleanups, type Mark } from './cleanups';
import { contractProducts } from './contract';
import type { Linker } from './linker';
import { analyze, type Usage } from './usage';

export interface MemoryPlace {
  readonly kind: 'memory';
  readonly address: Operand;
  readonly offset: number;
  readonly bits?: FieldEntity['bits'];
  readonly packed?: boolean;
}

/** What a glvalue designates. */
export type Place =
  | MemoryPlace
  | { readonly kind: 'register'; readonly register: Register }
  /** A parameter of an inlined call that is only read. */
  | { readonly kind: 'value'; readonly value: Operand }
  /** `threadIdx` and its kin, or one component of them. */
  | { readonly kind: 'special'; readonly name: string; readonly component?: string };

export function memoryAt(address: Operand, offset = 0): MemoryPlace {
  return { kind: 'memory', address, offset, bits: undefined, packed: undefined };
}

export interface JumpTarget {
  readonly block: BlockId;
  readonly mark: Mark;
}

/** One function body being lowered: the function's own, or that of a call inlined into it. */
export interface Activation {
  readonly usage: Usage;
  readonly homes: Map<VariableEntity, Place>;
  /** The student wrote it, so it has steps, and its variables are shown. */
  readonly visible: boolean;
  readonly resultType: Type;
  /** What a `return` leaves pending. */
  readonly mark: Mark;
  self?: Operand;
  resultAddress?: Operand;
  namedResult?: VariableEntity;
  variadicArguments?: Operand;
  /** Points to the head of the list of blocks that `alloca` has given. */
  allocaList?: Operand;
  /** Set for an inlined call. Everything in it takes the call's span. */
  readonly inlined?: {
    readonly span: Span;
    readonly exit: BlockId;
    readonly result?: Register;
    readonly depth: number;
  };
  breakTarget?: JumpTarget;
  continueTarget?: JumpTarget;
}

export interface Identity {
  readonly name: string;
  readonly symbol: string;
  readonly library: boolean;
  readonly span: Span;
}

export interface SlotRequest {
  readonly size: number;
  readonly align: number;
  readonly type: TypeId;
  readonly name?: string;
  readonly span?: Span;
}

/** The state of lowering one function. It is called `f` wherever it is passed. */
export class Lowering {
  readonly linker: Linker;
  readonly unit: Unit;
  readonly program: CheckedProgram;
  readonly side: Side;
  readonly identity: Identity;
  readonly b: Builder;
  readonly cleanups: Cleanups;
  readonly slots: Slot[] = [];
  readonly variables: Variable[] = [];
  /** Results of intrinsics that must be rounded on their own. */
  readonly rounded = new Set<Register>();
  /** Slots whose declaration a jump can skip, which therefore last as long as the call. */
  readonly lasting = new Set<number>();
  readonly labels = new Map<Label, { block: BlockId; mark?: Mark }>();
  readonly gotos: { from: BlockId; mark: Mark; label: Label; span: Span }[] = [];
  /** For each variable in scope that has no initialiser: how to prepare it if a jump may skip its declaration. */
  readonly skippable: (() => void)[] = [];

  activation: Activation;
  /** The innermost block. */
  scope: Span;
  /** Inside an arm of `?:`, `&&` or `||`: a block that runs before the full expression's first such arm. */
  beforeArms?: BlockId;
  /** While a static variable is initialised, temporaries that it extends are static too. */
  extending?: VariableEntity;
  /** What the `current`, `operand` and `source-element` nodes stand for. */
  bound: { current?: Operand; operand?: Operand; sourceElement?: MemoryPlace } = {};
  lastStep?: Span;

  private parameterCount = 0;

  constructor(linker: Linker, unit: Unit, identity: Identity) {
    this.linker = linker;
    this.unit = unit;
    this.program = unit.program;
    this.side = unit.side;
    this.identity = identity;
    this.scope = identity.span;
    this.b = new Builder(identity.span, linker.instructions);
    this.cleanups = new Cleanups(this.b);
    this.activation = {
      usage: analyze([]),
      homes: new Map(),
      visible: false,
      resultType: VOID,
      mark: undefined,
    };
  }

  /** Declares the next parameter. All come before any other register. */
  parameter(type: ValueType): Register {
    this.parameterCount++;
    return this.b.newRegister(type);
  }

  /** The builder, with `span` for what it emits next. */
  at(span: Span): Builder {
    this.b.span = this.activation.inlined?.span ?? span;
    return this.b;
  }

  step(role: StatementRole, span: Span): void {
    this.at(span);
    if (!this.activation.visible) return;
    this.b.emit({ op: 'statement', role });
    this.lastStep = span;
  }

  registerType(type: Type): ValueType | undefined {
    return registerType(type, this.side);
  }

  typeId(type: Type): TypeId {
    return this.linker.types.idOf(this.unit, type);
  }

  beginSlot(
    { span = this.b.span, ...request }: SlotRequest,
    bytes?: Operand,
  ): { slot: number; dest: Register } {
    const slot =
      this.slots.push({ ...request, size: bytes === undefined ? Math.max(request.size, 1) : 0, span }) - 1;
    const dest = this.b.newRegister('i64');
    this.b.emit({ op: 'beginSlot', dest, slot, bytes });
    return { slot, dest };
  }

  slotFor(type: Type): SlotRequest {
    const size = sizeOf(type);
    const id = this.activation.visible ? this.typeId(type) : this.linker.types.opaque('temporary', size);
    return { size, align: alignOf(type), type: id };
  }

  /** Unnamed memory that lasts until the function returns. */
  scratch(type: Type): MemoryPlace {
    return memoryAt(this.beginSlot(this.slotFor(type)).dest);
  }

  finish(kernel?: KernelInfo): IrFunction {
    const { b, variables, slots, side, parameterCount } = this;
    b.end({ op: 'return' });
    this.cleanups.emitLandings();
    const endsTooSoon = (it: Instruction) => it.op === 'endSlot' && this.lasting.has(it.slot);
    let blocks: IrFunction['blocks'] = b.finish(this.lasting.size > 0 ? endsTooSoon : undefined);
    if (side === 'device') {
      const shown = variables.flatMap(({ home }) => (home.kind === 'register' ? [home.register] : []));
      blocks = contractProducts(blocks, b.registers, { rounded: this.rounded, shown: new Set(shown) });
    }
    const { registers } = b;
    const { name, symbol, library, span } = this.identity;
    return {
      name,
      symbol,
      library,
      span,
      side,
      registers,
      parameterCount,
      slots,
      blocks,
      variables,
      ...(kernel && { kernel }),
    };
  }
}
