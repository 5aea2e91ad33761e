import type { Session } from '../engine';
import type { Search } from '../engine/debug';
import type { Sweep } from '../engine/debug/sweep';
import type {
  Direction,
  InspectionRequest,
  SearchProgress,
  SearchRequest,
  SweepProgress,
  TouchRow,
} from '../engine/debug/types';
import type { Selection } from '../engine/scene/types';

const SLICE_MS = 20;

const load = () => import('../engine/debug');

/** Searches go a slice at a time, so that the page can draw, or give up, in between. */
export function createDebugApi(shown: () => Session, compiled: () => Session['module'] | undefined) {
  // By session, so that none keeps an old run's memory alive.
  const searches = new WeakMap<Session, Search>();
  const sweeps = new WeakMap<Session, Map<string, Sweep<TouchRow> | undefined>>();

  return {
    async beginSearch(request: SearchRequest): Promise<SearchProgress> {
      const session = shown();
      const search = new (await load()).Search(session, request);
      searches.set(session, search);
      return search.advance(SLICE_MS);
    },

    advanceSearch: (): SearchProgress => searches.get(shown())?.advance(SLICE_MS) ?? { share: 1, done: true },

    async beginTouches(of: 'cell' | 'thread', step: number, selection: Selection): Promise<void> {
      const session = shown();
      const { sweepTouches } = await load();
      const own = sweeps.get(session) ?? new Map<string, Sweep<TouchRow> | undefined>();
      sweeps.set(session, own);
      for (const direction of [-1, 1] as const)
        own.set(`${of} ${direction}`, sweepTouches(session, of, step, selection, direction));
    },

    advanceTouches: (of: 'cell' | 'thread', direction: Direction, wanted: number): SweepProgress<TouchRow> =>
      sweeps.get(shown())?.get(`${of} ${direction}`)?.advance(SLICE_MS, wanted) ?? {
        hits: [],
        share: 1,
        done: true,
      },

    async inspect(request: InspectionRequest) {
      const session = shown();
      return (await load()).inspect(session, request);
    },

    async printedBy(chunk: number, offset: number) {
      const session = shown();
      return (await load()).printedBy(session, chunk, offset);
    },

    async suggestShrink() {
      const module = compiled();
      return module && (await load()).suggestShrink({ module });
    },
  };
}
