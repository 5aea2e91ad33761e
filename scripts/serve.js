import { spawn } from 'node:child_process';
import { once } from 'node:events';
import process from 'node:process';

/** Runs `warpwalk serve` on a free port for as long as `use` takes, and gives it the address. */
export async function whileServing(command, use) {
  const server = spawn(process.execPath, [command, 'serve', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [line] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    const address = /http\S+/.exec(line)?.[0];
    if (!address) throw new Error('`warpwalk serve` did not start');
    return await use(address);
  } finally {
    server.kill();
  }
}
