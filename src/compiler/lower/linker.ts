import type { Diagnostic } from '../../ir/diagnostic';
import type { Constant } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import type { SourceFile, Span } from '../../ir/span';
import { classType, qualifiedName } from '../check/model';
import type { Addressable, CheckedProgram, ClassEntity, FunctionEntity } from '../check/model';
import { Budget } from '../source-limit';
import type { Unit } from './abi';
import { lowerFunction } from './functions';
import { Globals } from './globals';
import { TypeTable } from './type-table';

/** The same object twice, unless the program mentions `__CUDA_ARCH__`. */
export interface Passes {
  readonly host: CheckedProgram;
  readonly device: CheckedProgram;
}

/** Says that a class with virtual bases is itself a base, `offset` bytes into `whole`. */
export interface Placement {
  readonly whole: ClassEntity;
  readonly offset: number;
}

export type FunctionConstant = Extract<Constant, { kind: 'function' }>;

/** The module under construction. Naming a function queues it, so only what is reachable is ever lowered. */
export class Linker {
  readonly files: readonly SourceFile[];
  readonly host: Unit;
  readonly device: Unit;
  readonly types = new TypeTable();
  readonly globals = new Globals(this);
  readonly functions: IrFunction[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly instructions = new Budget(1_000_000, 'it compiles to more than a million instructions');
  throws = false;

  private readonly queue: (() => IrFunction)[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly reported = new Set<string>();

  constructor({ host, device }: Passes, files: readonly SourceFile[]) {
    this.files = files;
    this.host = { program: host, side: 'host' };
    this.device = { program: device, side: 'device' };
  }

  /** A pointer to the function that `make` will give. */
  demand(unit: Unit, symbol: string, make: (symbol: string) => IrFunction): FunctionConstant {
    const key = `${unit.side} ${symbol}`;
    let index = this.indexes.get(key);
    if (index === undefined) {
      index = this.queue.push(() => make(symbol)) - 1;
      this.indexes.set(key, index);
    }
    return { kind: 'function', index };
  }

  functionFor(from: Unit, named: FunctionEntity, usedAt: Span, placement?: Placement): FunctionConstant {
    const definition = from.program.definitionOf(named);
    const [unit, entity] = named.space === 'kernel' ? this.onDevice(from, definition) : [from, definition];
    const { program } = unit;
    const { native, op } = entity.attributes ?? named.attributes ?? {};
    if (!native && !op && !program.bodyOf(entity)) this.reportUndefined(entity, usedAt);
    const within = placement
      ? ` in ${program.symbolOf(classType(placement.whole))} at ${placement.offset}`
      : '';
    return this.demand(unit, program.symbolOf(entity) + within, (symbol) =>
      lowerFunction(this, unit, entity, symbol, placement),
    );
  }

  /** The device pass's own version of a kernel or a variable. */
  onDevice<Entity extends Addressable>(from: Unit, entity: Entity): [Unit, Entity] {
    const { program } = this.device;
    if (from.program === program) return [this.device, entity];
    const symbol = from.program.symbolOf(entity);
    const candidates: readonly Addressable[] =
      entity.kind === 'function' ? program.functions : program.variables;
    const twin = candidates.find(
      (it): it is Entity => it.name === entity.name && program.symbolOf(it) === symbol,
    );
    return twin
      ? [this.device, program.definitionOf(twin)]
      : [{ program: from.program, side: 'device' }, entity];
  }

  /** One of the functions of `ww/support.h` and its neighbours. */
  helper(unit: Unit, name: string): FunctionEntity {
    const entity = unit.program.libraryFunction(name);
    if (!entity) throw new Error(`The prelude does not declare ${name}`);
    return entity;
  }

  lowerQueued(): void {
    while (this.functions.length < this.queue.length)
      this.functions.push(this.queue[this.functions.length]());
  }

  report(diagnostic: Omit<Diagnostic, 'severity'>): void {
    if (this.reported.has(diagnostic.message)) return;
    this.reported.add(diagnostic.message);
    this.diagnostics.push({ severity: 'error', ...diagnostic });
  }

  reportUndefined(entity: Addressable, usedAt: Span): void {
    const name = qualifiedName(entity);
    const member = entity.parent?.kind === 'class';
    const help =
      entity.kind === 'function'
        ? 'Write its body, or add the file that has it. If it is there, check that its parameters match the declaration.'
        : `Define it once, outside any ${member ? 'class' : 'function and without `extern`'}.`;
    this.report({
      code: 'undefined-reference',
      message: `\`${name}\` is declared, but never defined`,
      span: this.files[usedAt.file].library ? entity.span : usedAt,
      notes: [{ text: 'it is declared here', span: entity.span }],
      help,
    });
  }
}
