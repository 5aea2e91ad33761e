// The tier's code generators are a tenth of the engine, and a small program never needs them. So the site's worker
// fetches them when some code first gets hot, and interprets it meanwhile. `vite.config.ts` puts this in their place.
import type { Generators } from '../machine/tier/generators';

let fetched: Generators | undefined;
let fetching: Promise<void> | undefined;

export function fetchGenerators(): Promise<void> {
  return (fetching ??= import('../machine/tier/generators').then(
    (module) => void (fetched = module.generators()),
    // Without them a run is slower, and otherwise the same.
    console.error,
  ));
}

export function generators(): Generators | undefined {
  void fetchGenerators();
  return fetched;
}
