import { FaultSignal } from '../machine/fault';

/** What the runtime keeps outside the machine's memory, and so outside that memory's limit. */
const MOST = {
  files: 10_000,
  'open files': 10_000,
  'environment variables': 10_000,
  'characters pushed back': 10_000,
  'exit handlers': 100_000,
  'host threads': 2_000,
  streams: 10_000,
  events: 100_000,
  'graphs, textures, modules and memory pools': 100_000,
  'nodes in one graph': 100_000,
  'launches from kernels waiting at once': 30_000,
  'characters from kernels waiting to be printed': 16_000_000,
};

/** Ends the run if there is no room for one more. */
export function makeRoom(what: keyof typeof MOST, count: number): void {
  if (count >= MOST[what])
    throw new FaultSignal('limit', `the program has more than ${MOST[what].toLocaleString('en')} ${what}`);
}
