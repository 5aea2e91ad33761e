import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { UsageError } from './usage-error';

/** Beside the command's own folder, in which every chunk lies. */
const SITE = fileURLToPath(new URL(/* @vite-ignore */ '../site', import.meta.url));

export async function serve({ port, host }: { port: number; host: string }): Promise<void> {
  if (!existsSync(SITE)) throw new UsageError('the site is not built; run `npm run build`');
  const server = createServer(sirv(SITE, { etag: true }));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new UsageError(`cannot serve on port ${port} (choose another with --port)`, error);
  }
  const address = server.address();
  const shownHost = host.includes(':') ? `[${host}]` : host;
  process.stdout.write(
    `Warpwalk is at http://${shownHost}:${typeof address === 'object' ? address?.port : port}/\n`,
  );
}
