// The builds fill this in: see `scripts/header-digests.js`. Without digests, headers are read in full.
const digests = new Map<string, string>();

export function headerDigest(name: string): string | undefined {
  return digests.get(name);
}
