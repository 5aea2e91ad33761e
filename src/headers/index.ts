import { missingLibrary } from './missing-libraries';

const FOLDER = './include/';
const texts = import.meta.glob<string>('./include/**/*', { query: '?raw', import: 'default', eager: true });

/** The headers that we ship, by the name in an `#include`. */
export const headerLibrary = {
  read(name: string): string | undefined {
    return texts[FOLDER + name];
  },
  /** Names the real library behind a header that we do not ship. Undefined if no such header is known. */
  missingLibrary(name: string): string | undefined {
    return FOLDER + name in texts ? undefined : missingLibrary(name);
  },
};
