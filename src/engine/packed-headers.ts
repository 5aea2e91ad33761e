// The site's build reads the headers through this: see `scripts/header-packs.js`.
import { HeaderUnavailable } from '../compiler/input';

interface PackedHeader {
  readonly text: string;
  readonly digest?: string;
}

type Contents = Readonly<Record<string, PackedHeader>>;

interface Pack {
  readonly file: string;
  readonly names: readonly string[];
}

/** Finds a header, and calls `fetchNow` for its pack if need be. A pack that failed is asked for again the next time. */
export function packedHeaders(
  builtIn: Contents,
  packs: readonly Pack[],
  fetchNow: (file: string) => string,
): (name: string) => PackedHeader | undefined {
  const headers = new Map(Object.entries(builtIn));
  return (name) => {
    const pack = headers.has(name) ? undefined : packs.find(({ names }) => names.includes(name));
    if (!pack) return headers.get(name);
    try {
      for (const entry of Object.entries(JSON.parse(fetchNow(pack.file)) as Contents)) headers.set(...entry);
    } catch (cause) {
      throw new HeaderUnavailable(`the header <${name}> could not be downloaded`, { cause });
    }
    return headers.get(name);
  };
}
