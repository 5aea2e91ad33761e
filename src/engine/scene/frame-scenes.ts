// A function's variables as the Memory view draws them, each pointer with its target.
import type { DataType } from '../../ir/data-type';
import type { VariableLocation } from '../../machine/inspect';
import type { Moment } from './moment';
import { oneForEachBuffer, targetOf, type CellFinder } from './pointer-targets';
import { isLibraryRecord } from './stores';
import type { FrameScene, VariableScene } from './types';
import { isLibraryObject, isPointer, unwrapped } from './values';
import { pointersIn, type LiveVariable } from './variables';

/** Past this length, a library object's members are its own business. */
const MOST_SPELT = 12;

export class FrameScenes {
  constructor(
    private readonly moment: Moment,
    private readonly findCell: CellFinder,
  ) {}

  /** The innermost function's variables, and before them the program's own. */
  host(): FrameScene {
    const { program } = this.moment.machine;
    const innermost = this.moment.hostFrames.at(0);
    const frame = this.frame(
      innermost?.frame.function.name ?? 'the program',
      innermost?.variables ?? [],
      false,
    );
    const globals = program.module.globals.flatMap(
      ({ name, space, hidden, placeholderFor, type, readOnly }, index) => {
        if (space !== 'host' || hidden || readOnly || placeholderFor !== undefined) return [];
        if (frame.variables.some((variable) => variable.name === name)) return [];
        const pointer = program.globals[index];
        const location = { kind: 'memory', pointer, address: pointer.address } as const;
        return this.variable(name, program.module.types[type], location, false);
      },
    );
    return { ...frame, variables: [...globals, ...frame.variables] };
  }

  /** Nothing, unless the focused thread is alive. */
  thread(title: string): FrameScene | undefined {
    const { focus } = this.moment;
    if (!focus?.warp || !((focus.warp.live >>> focus.lane) & 1)) return undefined;
    return this.frame(title, this.moment.laneVariables(focus.warp, focus.lane), true);
  }

  private frame(title: string, variables: readonly LiveVariable[], onDevice: boolean): FrameScene {
    const { statement, machine, stores, focus } = this.moment;
    const mine = onDevice
      ? focus?.warp && this.moment.statementOf(focus.warp, focus.lane)
      : statement?.actor.side === 'host';
    const assigned =
      statement && mine
        ? statement.assigns.map((index) => machine.program.functions[statement.function].variables[index])
        : [];
    const own = variables.filter(
      ({ location }) => location.kind === 'register' || stores.get(location.pointer.id)?.hue !== 'shared',
    );
    return {
      title,
      variables: own.flatMap(({ variable, type, location }) =>
        this.variable(variable.name, type, location, onDevice).map((each) => ({
          ...each,
          changed: assigned.includes(variable),
        })),
      ),
    };
  }

  /** What a reference or `this` stands for, unless that is an element of an array. */
  private referent(name: string, type: DataType, location: VariableLocation) {
    if (type.kind !== 'reference' && name !== 'this') return undefined;
    const { machine, stores } = this.moment;
    const held = isPointer(type) ? pointersIn(machine, name, type, location).at(0) : undefined;
    const store = held && stores.get(held.pointer.id);
    if (!store || store.lengths.length > 0 || store.allocation.space !== 'host') return undefined;
    const { pointer, target } = held;
    return machine.memory.holds(pointer, target.size)
      ? { type: target, location: { kind: 'memory', pointer, address: pointer.address } as const }
      : undefined;
  }

  private variable(
    name: string,
    type: DataType,
    location: VariableLocation,
    onDevice: boolean,
  ): VariableScene[] {
    const { machine, speller, stores } = this.moment;
    if (unwrapped(machine.program.module.types, type).kind === 'array') return [];
    const referent = onDevice ? undefined : this.referent(name, type, location);
    if (referent) return this.variable(name, referent.type, referent.location, false);

    const value = speller.variable(location, type);
    const handle = speller.handleKind(type);
    if (handle && value?.startsWith(handle)) return [{ name, type: type.name, value: handle, handle: true }];
    const pointers = pointersIn(machine, name, type, location).flatMap(({ path, pointer }) => {
      const target = targetOf(this.moment, pointer, onDevice, this.findCell);
      return target ? [{ path, pointer, target }] : [];
    });
    const distinct = oneForEachBuffer(pointers);
    const isInternal = ({ pointer }: (typeof pointers)[number]) => {
      const store = stores.get(pointer.id);
      // An empty map or list points at itself.
      const own = location.kind === 'memory' && location.pointer.id === pointer.id;
      return own || (store !== undefined && isLibraryRecord(store));
    };
    if (
      isLibraryObject(type) &&
      (distinct.length === 0 ? value !== undefined && value.length > MOST_SPELT : distinct.some(isInternal))
    )
      return [{ name, type: type.name, value: '{…}' }];
    if (distinct.length <= 1)
      return [
        {
          name,
          type: type.name,
          value:
            isLibraryObject(type) && distinct.length > 0 ? stores.spellPointer(distinct[0].pointer) : value,
          target: distinct.at(0)?.target,
        },
      ];
    return distinct.map(({ path, pointer, target }) => ({
      name: path,
      type: type.name,
      value: stores.spellPointer(pointer),
      target,
    }));
  }
}
