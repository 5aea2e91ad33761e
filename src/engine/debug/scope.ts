// The names that one thread can use at one place.
import type { Global } from '../../ir/module';
import { coordinates } from '../../machine/lanes';
import { type Block, type Dim3, WARP_SIZE } from '../../machine/state';
import type { LiveVariable } from '../scene/variables';
import {
  EvaluationError,
  type Member,
  memberOf,
  membersOf,
  referent,
  scalarValue,
  TYPES,
  typeOf,
  type Value,
  valueAt,
  type Viewer,
  elementOf,
} from './value';

export interface Scope extends Viewer {
  /** A condition is tried a million times, so those with other names may be left out. */
  readonly variables: (name?: string) => readonly LiveVariable[];
}

function triple(name: string, parts: Dim3): Member {
  const members = parts.map((part, axis) => ({
    name: 'xyz'[axis],
    value: scalarValue(TYPES['unsigned int'], part),
  }));
  return {
    name,
    value: {
      type: { kind: 'record', name: name.endsWith('Dim') ? 'dim3' : 'uint3', size: 12, fields: [] },
      members,
    },
  };
}

const BUILT_INS = new Map<string, (block: Block, viewer: Viewer) => Dim3>([
  ['threadIdx', ({ grid }, { warp, lane }) => coordinates(warp.index * WARP_SIZE + lane, grid.blockDim)],
  ['blockIdx', ({ grid, index }) => coordinates(index, grid.gridDim)],
  ['blockDim', ({ grid }) => grid.blockDim],
  ['gridDim', ({ grid }) => grid.gridDim],
]);

function builtIn(viewer: Viewer, name: string): Member | undefined {
  const { block } = viewer.warp;
  const parts = block && BUILT_INS.get(name)?.(block, viewer);
  return parts ? triple(name, parts) : undefined;
}

/** `threadIdx` and its kind. The host has none. */
export function builtInsOf(viewer: Viewer): Member[] {
  return [...BUILT_INS.keys()].flatMap((name) => builtIn(viewer, name) ?? []);
}

export function localsOf({ variables }: Scope): Member[] {
  return variables().map(({ variable, location, type }) => ({
    name: variable.name,
    value: valueAt(location, type),
  }));
}

/** The student's variables outside any function. Where each side has its own, this side's comes last. */
export function globalsOf(viewer: Viewer): Member[] {
  const { module, globals } = viewer.machine.program;
  const statics = new Set(
    module.functions.flatMap(({ variables }) =>
      variables.flatMap(({ home }) => (home.kind === 'global' ? home.index : [])),
    ),
  );
  const isOwn = ({ space }: Global) => Number((space === 'host') === !viewer.warp.block);
  return [...module.globals.entries()]
    .filter(
      ([index, { hidden, placeholderFor }]) => !hidden && placeholderFor === undefined && !statics.has(index),
    )
    .sort(([, a], [, b]) => isOwn(a) - isOwn(b))
    .map(([index, { name, type }]) => ({
      name,
      value: { type: typeOf(viewer, type), pointer: globals[index] },
    }));
}

function enumerator({ machine }: Viewer, name: string): Value | undefined {
  const bare = name.replace(/.*::/, '');
  const found = machine.program.module.types.flatMap((type) => {
    const fits = type.kind === 'enum' && (bare === name || `${type.name}::${bare}`.endsWith(name));
    const entry = fits ? Object.entries(type.names).find(([, own]) => own === bare) : undefined;
    return entry ? scalarValue(type, BigInt(entry[0])) : [];
  });
  return found.length === 1 ? found[0] : undefined;
}

export function lookUp(scope: Scope, name: string): Value {
  const among = (members: readonly Member[]) => members.findLast((member) => member.name === name)?.value;
  const local = (wanted: string) => {
    const found = scope.variables(wanted).findLast(({ variable }) => variable.name === wanted);
    return found && valueAt(found.location, found.type);
  };
  const ofThis = () => {
    const self = local('this');
    const object = self && elementOf(scope, self, 0);
    return object && among(membersOf(scope, object)) && memberOf(scope, object, name);
  };
  const value =
    builtIn(scope, name)?.value ??
    local(name) ??
    ofThis() ??
    among(globalsOf(scope)) ??
    (name === 'warpSize' ? scalarValue(TYPES.int, WARP_SIZE) : enumerator(scope, name));
  if (!value) throw new EvaluationError(`no \`${name}\` here`);
  return referent(scope, value);
}
