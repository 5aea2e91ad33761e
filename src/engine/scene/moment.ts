import { accessText, eventsOf, mainAccess, type EventOf } from '../../analysis/narrate/facts';
import type { Span } from '../../ir/span';
import { findWarp, type StackFrame } from '../../machine/inspect';
import type { Machine } from '../../machine/machine';
import type { MachineEvent } from '../../machine/observer';
import type { Warp } from '../../machine/state';
import type { RuntimeEvent, Transfer } from '../../runtime/records';
import type { System } from '../../runtime/system';
import { findFocus, type Focus } from './focus';
import { findNamings } from './namings';
import { sourceText } from './source-text';
import { memberAt, Stores } from './stores';
import type { Selection } from './types';
import { Speller } from './values';
import { framesOf, variablesIn, type LiveVariable } from './variables';

export interface HostFrame {
  readonly frame: StackFrame;
  readonly variables: readonly LiveVariable[];
}

const MOST_HOST_FRAMES = 8;

/** The paused run just after one step, with what several queries need worked out once. It only reads. */
export class Moment {
  readonly machine: Machine;
  readonly step: number;
  /** The statement that this step ran, unless it was a step of the runtime's own. */
  readonly statement?: EventOf<'step'>;
  readonly steppedWarp?: Warp;
  readonly focus?: Focus;
  /** Innermost first. */
  readonly hostFrames: readonly HostFrame[];
  readonly stores: Stores;
  readonly speller: Speller;
  readonly access?: EventOf<'access'>;
  /** The copy or fill that this step was. A two-dimensional one has gaps, which its size does not show. */
  readonly transfer?: Transfer & { readonly span?: Span; readonly contiguous: boolean };

  constructor(
    readonly system: System,
    readonly events: readonly MachineEvent[],
    readonly runtime: readonly RuntimeEvent[],
    readonly selection: Selection,
  ) {
    const machine = (this.machine = system.machine);
    this.step = machine.state.step;
    this.statement = eventsOf(events, 'step').at(0);
    this.steppedWarp = this.statement && findWarp(machine, this.statement.actor);
    this.focus = findFocus(system, events, selection);
    const host = this.statement?.actor.side === 'host' ? this.steppedWarp : machine.state.threads.at(0);
    this.hostFrames = host
      ? framesOf(machine, host, 0, MOST_HOST_FRAMES).map((frame, depth) => ({
          frame,
          variables: variablesIn(
            machine,
            host,
            frame,
            0,
            depth === 0 ? this.statementOf(host, 0) : undefined,
          ),
        }))
      : [];
    const outermostFirst = this.hostFrames.toReversed().flatMap(({ variables }) => variables);
    const namings = findNamings(machine, outermostFirst, this.focus?.launch.kernel);
    this.stores = new Stores(machine, this.focus?.launch.grid, namings, system.state.cuda.context.arrays);
    this.speller = new Speller(machine, (pointer) => this.stores.spellPointer(pointer));
    this.access = mainAccess({ events, memory: (id) => this.stores.get(id) });
    const moved = runtime.find(({ kind }) => kind === 'copy' || kind === 'memset');
    if (moved && 'to' in moved) {
      const call = moved.span ? this.quote(moved.span) : '';
      this.transfer = { ...moved, contiguous: !/[23]D|Array/.test(call) };
    }
  }

  /** The chosen cell, if its buffer is live. `id` is the allocation's. */
  get cell(): { readonly id: number; readonly index: number } | undefined {
    const { cell } = this.selection;
    const store = cell && this.stores.find(cell.buffer);
    return store && cell.index < store.count ? { id: store.allocation.id, index: cell.index } : undefined;
  }

  /** Whether the focused warp is the one that took this step. */
  get focusStepped(): boolean {
    const actor = this.statement?.actor;
    return (
      actor?.side === 'device' && actor.block === this.focus?.block && actor.warp === this.focus.warpIndex
    );
  }

  statementOf(warp: Warp, lane: number): EventOf<'step'> | undefined {
    const { statement } = this;
    return statement && warp === this.steppedWarp && (statement.mask >>> lane) & 1 ? statement : undefined;
  }

  /** The innermost frame of one lane, and what it can see. */
  laneVariables(warp: Warp, lane: number): LiveVariable[] {
    const frame = framesOf(this.machine, warp, lane, 1).at(0);
    return frame ? variablesIn(this.machine, warp, frame, lane, this.statementOf(warp, lane)) : [];
  }

  quote(span: Span): string {
    return sourceText(this.machine.program.module, span);
  }

  quoteAccess(access: EventOf<'access'>): string {
    return accessText({ quote: (span) => this.quote(span) }, access);
  }

  /** What one lane read or wrote, in the type of the element where the access has that type's form. */
  accessedValue({ lanes, bytes, type: form }: EventOf<'access'>, position: number): string | undefined {
    const { allocation, offset, value } = lanes[position];
    const store = this.stores.get(allocation);
    if (value === undefined || !store || !form) return undefined;
    const { type } = memberAt(
      this.machine.program.module.types,
      store.type,
      offset % store.elementBytes,
      bytes,
    );
    const float = form === 'f32' || form === 'f64';
    if (float) return this.speller.scalar(value, { kind: 'float', name: form, size: bytes });
    if (type.size !== bytes || ['float', 'record', 'array', 'opaque'].includes(type.kind)) return `${value}`;
    const narrow = 'signed' in type && type.signed ? BigInt.asIntN : BigInt.asUintN;
    return this.speller.scalar(narrow(bytes * 8, BigInt(value)), type);
  }
}
