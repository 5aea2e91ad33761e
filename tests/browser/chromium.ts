import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const VARIABLE = 'WARPWALK_BROWSER';
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const APPLICATIONS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];
const INSTALLERS = {
  'apt-get': [['update'], ['install', '--yes', '--no-install-recommends', 'chromium']],
  dnf: [['install', '--assumeyes', 'chromium']],
  apk: [['add', 'chromium']],
};

function onPath(name: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

function installed(): string | undefined {
  return BROWSERS.map(onPath).find(Boolean) ?? APPLICATIONS.find(existsSync);
}

/** Only as root, as in a container: the tests never ask for a password. */
function install(): void {
  const installer = Object.entries(INSTALLERS).find(([name]) => onPath(name));
  if (!installer || process.getuid?.() !== 0) return;
  const [name, commands] = installer;
  console.log(`No browser was found, so ${name} is installing Chromium.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  for (const command of commands) spawnSync(name, command, { stdio: 'inherit', env });
}

/** The path of a Chromium-based browser. Throws with instructions when there is none to be had. */
export function findChromium(): string {
  const chosen = process.env[VARIABLE];
  if (chosen && !existsSync(chosen)) throw new Error(`${VARIABLE} names ${chosen}, which does not exist.`);
  if (!chosen && !installed()) install();
  const browser = chosen || installed();
  if (browser) return browser;
  throw new Error(
    'The browser tests need Chromium or Chrome. Install one (on Debian: sudo apt-get install chromium), ' +
      `or set ${VARIABLE} to the path of its executable.`,
  );
}

export function findFirefox(): string {
  const browser = process.env.WARPWALK_FIREFOX || ['firefox-esr', 'firefox'].map(onPath).find(Boolean);
  if (browser) return browser;
  throw new Error(
    'Install Firefox (on Debian: sudo apt-get install firefox-esr), or set WARPWALK_FIREFOX to its path.',
  );
}
