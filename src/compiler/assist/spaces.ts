// Where each variable lives, and where each pointer leads as far as the text of the program shows.
import type { CheckedProgram, Expression, FieldEntity, FunctionEntity, VariableEntity } from '../check/model';
import { qualifiedName } from '../check/model';
import { forEachNode, type Node, rootsOf } from '../check/model/walk';
import type { VariableSpace } from './types';

/** A function holds what it returns. */
type Holder = VariableEntity | FieldEntity | FunctionEntity;
type Origin = Holder | VariableSpace | 'unknown';

/** By the name of a function that fills in the pointer whose address it is given. */
const ALLOCATORS: readonly (readonly [RegExp, VariableSpace])[] = [
  [/^cudaMallocManaged$/, 'managed'],
  [/^cuda(?:MallocHost|HostAlloc)$/, 'host'],
  [/^cudaMalloc(?:Pitch|Async)?$/, 'global'],
];

const CONTAINERS: readonly (readonly [RegExp, VariableSpace])[] = [
  [/^thrust::device_vector$/, 'global'],
  [/^(?:thrust::host_vector|std::vector)$/, 'host'],
];

/** Nothing for a local of a function that runs on both sides. */
export function homeOf({
  memory,
  attributes,
  parent,
  storage,
  type,
  constexpr,
}: VariableEntity): VariableSpace | undefined {
  if (attributes?.special || constexpr) return undefined;
  if (memory) return memory === 'device' ? 'global' : memory;
  if (parent?.kind !== 'function' || parent.space === 'host') return 'host';
  if (parent.space === 'both') return undefined;
  if (storage === 'static') return 'global';
  return type.kind === 'array' ? 'local' : 'register';
}

export class PointerFlow {
  private readonly origins = new Map<Holder, Origin[]>();

  constructor(private readonly program: CheckedProgram) {
    for (const entity of program.functions) {
      const body = entity.library ? undefined : program.bodyOf(entity);
      for (const root of body ? rootsOf(body) : []) forEachNode(root, (node) => this.visit(node, entity));
    }
  }

  /** Where the data behind a name is. Nothing for an ordinary scalar, which is not worth a colour. */
  dataSpaceOf(holder: VariableEntity | FieldEntity): VariableSpace | undefined {
    const { type } = holder;
    if (type.kind === 'pointer') return this.targetOf(holder);
    const container =
      type.kind === 'class' && CONTAINERS.find(([name]) => name.test(qualifiedName(type.entity)));
    if (container) return container[1];
    return holder.kind === 'variable' && (holder.memory || type.kind === 'array')
      ? homeOf(holder)
      : undefined;
  }

  /** Only where every assignment agrees. A kernel's parameter is taken to be global until a launch says otherwise. */
  targetOf(holder: VariableEntity | FieldEntity): VariableSpace | undefined {
    const spaces = new Set<VariableSpace | undefined>();
    const reached = new Set<Holder>([holder]);
    for (const each of reached) {
      const origins = this.origins.get(each) ?? [];
      if (origins.length === 0) spaces.add(undefined);
      for (const origin of origins) {
        if (typeof origin === 'object') reached.add(origin);
        else spaces.add(origin === 'unknown' ? undefined : origin);
      }
    }
    if (spaces.has(undefined) && [...reached].some(isKernelParameter)) spaces.add('global').delete(undefined);
    return spaces.size === 1 ? [...spaces][0] : undefined;
  }

  private visit(node: Node, owner: FunctionEntity): void {
    const flow = (holder: Holder | undefined, value: Expression | undefined) => {
      if (value?.type.kind === 'pointer') this.add(holder, originOf(value, owner));
    };
    const pass = (callee: FunctionEntity, args: readonly Expression[]) => {
      const parameters = callee.library
        ? []
        : (this.program.bodyOf(this.program.definitionOf(callee))?.parameters ?? []);
      parameters.forEach((parameter, index) => flow(parameter, args[index]));
    };
    if (node.kind === 'assign') flow(holderOf(node.target), node.value);
    else if (node.kind === 'return') flow(owner, node.value);
    else if (node.kind === 'declaration')
      for (const each of node.variables) flow(each.variable, each.initializer);
    else if (node.kind === 'launch') {
      const { kernel } = node;
      if (kernel.kind === 'address' && kernel.operand.kind === 'function')
        pass(kernel.operand.function, node.args);
    } else if (node.kind === 'call') {
      pass(node.function, node.args);
      const space = ALLOCATORS.find(([name]) => name.test(node.function.name))?.[1];
      const pointer = space && node.args.length > 0 ? unconverted(node.args[0]) : undefined;
      if (pointer?.kind === 'address') this.add(holderOf(pointer.operand), space);
    }
  }

  private add(holder: Holder | undefined, origin: Origin | undefined): void {
    if (holder && origin) this.origins.set(holder, [...(this.origins.get(holder) ?? []), origin]);
  }
}

function isKernelParameter(holder: Holder): boolean {
  if (holder.kind !== 'variable' || holder.storage !== 'parameter') return false;
  return holder.parent?.kind === 'function' && holder.parent.space === 'kernel';
}

function unconverted(value: Expression): Expression {
  return value.kind === 'convert' ? unconverted(value.operand) : value;
}

function holderOf(place: Expression): Holder | undefined {
  return place.kind === 'variable' ? place.variable : place.kind === 'member' ? place.field : undefined;
}

/** Nothing for a null pointer, or for none at all. */
function originOf(written: Expression, owner: FunctionEntity): Origin | undefined {
  const value = unconverted(written);
  const heap = owner.space === 'host' ? 'host' : owner.space === 'both' ? 'unknown' : 'global';
  switch (value.kind) {
    case 'load':
      return holderOf(value.operand) ?? 'unknown';
    case 'offset':
      return originOf(value.pointer, owner);
    case 'address':
    case 'decay':
      return storageOf(value.operand, owner);
    case 'new':
      return heap;
    case 'call':
      return /^(?:m|c|re)alloc$/.test(value.function.name) ? heap : value.function;
    case 'integer':
    case 'zero':
    case 'uninitialized':
      return undefined;
    default:
      return 'unknown';
  }
}

function storageOf(place: Expression, owner: FunctionEntity): Origin | undefined {
  if (place.kind === 'member') return storageOf(place.object, owner);
  if (place.kind === 'dereference') return originOf(place.pointer, owner);
  const home =
    place.kind === 'variable' && place.variable.type.kind !== 'reference' && homeOf(place.variable);
  return home === 'register' ? 'local' : home || 'unknown';
}
