import type { Span } from '../../ir/span';
import type { MachineEvent } from '../../machine/observer';
import type { Outcome, RuntimeEvent } from '../../runtime/records';
import type { Hue } from './sentence';

export type EventOf<Kind extends MachineEvent['kind']> = MachineEvent & { readonly kind: Kind };

/** An allocation as the student knows it. */
export interface NamedMemory {
  readonly name: string;
  readonly hue: Hue;
  /** `float`, `Point` */
  readonly element: string;
  readonly elementBytes: number;
  /** `a[3]`, `m[1][2].x`: what lies at an offset, narrowed to `bytes`. */
  readonly pathAt: (offset: number, bytes: number) => string;
  /** The name of its type, if those bytes are one whole element or member. */
  readonly typeAt: (offset: number, bytes: number) => string | undefined;
}

/** A variable that the step assigned, with its value in each lane that ran. */
export interface Assignment {
  readonly name: string;
  readonly values: readonly string[];
  /** A reference, or an object whose insides would say nothing to the student. */
  readonly opaque: boolean;
}

/** Everything that one sentence is made from. */
export interface StepFacts {
  readonly step: number;
  /** What the warp or host thread that took the step did. Empty for a step of the runtime's own. */
  readonly events: readonly MachineEvent[];
  readonly runtime: readonly RuntimeEvent[];
  /** `Warp 1 of block 1`, `The host` */
  readonly actor: string;
  /** The warp's lanes that had not exited before the step. */
  readonly liveLanes: number;
  readonly assignments: readonly Assignment[];
  /** Where the lanes that ran go next, with those that go first in front. */
  readonly destinations: readonly { readonly line: number; readonly lanes: number }[];
  /** The message of a hazard first seen at this step. */
  readonly hazard?: string;
  /** Set if this step touched a managed page that was on the other side. */
  readonly faulted?: NamedMemory;
  /** At a kernel's end: how much of its time went on page faults. */
  readonly faultNs: number;
  /** Set at the last step. */
  readonly outcome?: Outcome;
  /** The run has got no further than this step, which reads input that has not been typed. */
  readonly waitsForInput: boolean;
  readonly quote: (span: Span) => string;
  readonly functionName: (index: number) => string;
  readonly memory: (allocation: number) => NamedMemory | undefined;
  readonly valueOf: (access: EventOf<'access'>, position: number) => string | undefined;
}

export function eventsOf<Kind extends MachineEvent['kind']>(
  events: readonly MachineEvent[],
  kind: Kind,
): EventOf<Kind>[] {
  return events.filter((event): event is EventOf<Kind> => event.kind === kind);
}

/** A struct's copy is one expression, so its load is the right side and its store the left. */
export function accessText(
  { quote }: Pick<StepFacts, 'quote'>,
  { span, operation }: EventOf<'access'>,
): string {
  const text = quote(span);
  const [, target, source] = /^([^=]*[\w\])])\s*=\s*([^=\s].*)$/s.exec(text) ?? [];
  const balanced = target && (target.match(/[[(]/g)?.length ?? 0) === (target.match(/[\])]/g)?.length ?? 0);
  if (!balanced) return text;
  return operation === 'load' ? source : operation === 'store' ? target : text;
}

/** `both active lanes`, `all 32 lanes` */
export function everyLane(count: number): string {
  if (count <= 2) return count === 1 ? 'its one active lane' : 'both active lanes';
  return `all ${count} ${count < 32 ? 'active ' : ''}lanes`;
}

export function laneCount(mask: number): number {
  return (mask >>> 0).toString(2).replaceAll('0', '').length;
}

/** The access that a warp's step is about. Arguments and a thread's own memory count only if there is no other. */
export function mainAccess({
  events,
  memory,
}: Pick<StepFacts, 'events' | 'memory'>): EventOf<'access'> | undefined {
  const accesses = eventsOf(events, 'access').filter(
    ({ lanes }) => lanes.length > 0 && memory(lanes[0].allocation),
  );
  const counted = accesses.find(({ cost }) => cost > 0);
  return counted ?? accesses.findLast(({ operation }) => operation !== 'load') ?? accesses.at(-1);
}
