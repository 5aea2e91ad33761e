// The two places of a hazard: where it shows, and the line that explains it.
import type { Module } from '../../ir/module';
import type { Span } from '../../ir/span';
import type { Evidence, Finding, Race, RacingAccess, Thread, WorkAccess } from '../../machine/finding';
import type { Allocation } from '../../machine/memory/allocations';
import { counted } from '../narrate/sentence';
import { cellName, elementOf, nameOf, plain, shortName } from './words';

export interface CellAccess {
  readonly thread: Thread;
  readonly allocation: number;
  readonly offset: number;
  readonly reads: boolean;
  readonly holds: 'signed' | 'unsigned' | 'other';
}

/** How to find a place's step. Checking keeps no steps for the past, so most are searched for by replaying. */
export type When =
  | { readonly kind: 'step'; readonly step: number }
  | ({ readonly kind: 'access' } & CellAccess)
  | { readonly kind: 'allocated' | 'freed'; readonly id: number; readonly serial: number }
  /** The last time that its line ran. */
  | { readonly kind: 'line' }
  /** A global's declaration never runs. */
  | { readonly kind: 'none' };

export interface HazardPlace {
  readonly span?: Span;
  /** Completes "Go to". */
  readonly name: string;
  /** A few plain words to show beside the line. */
  readonly note: string;
  readonly when: When;
}

type Places = {
  readonly own: Pick<HazardPlace, 'name' | 'note'> & Partial<HazardPlace>;
  readonly other?: HazardPlace;
};
type Of<Type extends Evidence['type']> = Extract<Evidence, { type: Type }>;

const NUMBER = /^((un)?signed |long )*(bool|char|short|int|long|float|double)$/;

const isVariable = ({ origin }: Allocation) => origin === 'static' || origin === 'stack';

function birth(allocation: Allocation | undefined): HazardPlace | undefined {
  if (!allocation?.span || (allocation.hidden && isVariable(allocation))) return undefined;
  const { id, serial, span, origin, size } = allocation;
  const when: When = origin === 'static' ? { kind: 'none' } : { kind: 'allocated', id, serial };
  return isVariable(allocation)
    ? { span, when, name: 'declaration', note: 'declared here' }
    : { span, when, name: 'allocation', note: `${counted(size, 'byte')} allocated` };
}

function death(allocation: Allocation | undefined, name: string): HazardPlace | undefined {
  if (!allocation) return undefined;
  const when = { kind: 'freed', id: allocation.id, serial: allocation.serial } as const;
  return allocation.origin === 'stack'
    ? { span: allocation.span, when, name: 'end of scope', note: 'lives only in this scope' }
    : { span: allocation.freedAt, when, name, note: 'freed here' };
}

function racePlaces(race: Race, thread: Thread, module: Module): Places {
  const { allocation, offset, other } = race;
  const type = elementOf(allocation, module)?.name ?? '';
  const holds = !NUMBER.test(type) ? 'other' : type.startsWith('unsigned') ? 'unsigned' : 'signed';
  const place = (name: string, { thread, action }: RacingAccess) => ({
    name,
    note: `${shortName(thread, race)} ${action} ${plain(cellName(allocation, offset, module))}`,
    when: {
      kind: 'access',
      thread,
      allocation: allocation.id,
      offset,
      reads: action === 'reads',
      holds,
    } as const,
  });
  return {
    other: { ...place('first access', other), span: other.span },
    own: place('second access', { thread, action: race.action }),
  };
}

function unorderedPlaces({ allocation, first, second }: Of<'unordered'>): Places {
  const withHost = [first, second].some(({ by }) => by === 'the host');
  const place = ({ by, write, span, step }: WorkAccess, name: string): HazardPlace => ({
    span,
    name: withHost ? (by === 'the host' ? "host's access" : 'queued work') : name,
    note: `${by} ${write ? 'writes' : 'reads'} ${plain(nameOf(allocation))}`,
    when: { kind: 'step', step },
  });
  return { other: place(first, 'earlier work'), own: place(second, 'later work') };
}

function onLine(span: Span | undefined, name: string, note: string): HazardPlace | undefined {
  return span && { span, name, note, when: { kind: 'line' } };
}

function bothPlaces({ kind, evidence, thread, span }: Finding, module: Module): Places {
  switch (evidence.type) {
    case 'race':
      return racePlaces(evidence, thread ?? evidence.other.thread, module);
    case 'unordered':
      return unorderedPlaces(evidence);
    case 'access': {
      const own = { name: 'access', note: `${evidence.write ? 'written' : 'read'} here` };
      const { allocation } = evidence;
      return { own, other: kind === 'use-after-free' ? death(allocation, 'free') : birth(allocation) };
    }
    case 'unwritten': {
      const { from, name, allocation } = evidence;
      const origin = name
        ? onLine(from, 'declaration', 'given no value')
        : onLine(from, 'return', 'returns no value');
      return { own: { name: 'use', note: 'used, but never written' }, other: origin ?? birth(allocation) };
    }
    case 'free':
      return evidence.problem === 'twice'
        ? {
            own: { name: 'second free', note: 'freed again' },
            other: death(evidence.allocation, 'first free'),
          }
        : { own: { name: 'free', note: 'cannot free it' }, other: birth(evidence.allocation) };
    case 'leak':
      return {
        own: { name: 'end of program', note: 'never freed', span: undefined },
        other: birth(evidence.allocation),
      };
    case 'split-barrier':
      return {
        own: { name: 'this barrier', note: 'some threads wait here', when: { kind: 'line' } },
        other: onLine(evidence.other, 'other barrier', 'the others wait here'),
      };
    case 'deadlock': {
      const other = evidence.waiters.find((waiters) => waiters.span && waiters.span.line !== span?.line);
      return {
        own: { name: 'stuck threads', note: 'stuck here', when: { kind: 'line' } },
        other: onLine(other?.span, 'waiting threads', 'waiting here'),
      };
    }
    case 'mask':
      return { own: { name: 'call', note: 'the mask does not match' } };
    case 'api-error':
      return { own: { name: 'call', note: evidence.error } };
    default:
      return { own: { name: 'this step', note: 'it happens here' } };
  }
}

/** The hazard's own place comes last. */
export function placesOf(finding: Finding, module: Module): HazardPlace[] {
  const { own, other } = bothPlaces(finding, module);
  const last: HazardPlace = { span: finding.span, when: { kind: 'step', step: finding.step }, ...own };
  return other?.span && !module.files[other.span.file].library ? [other, last] : [last];
}
