import { headerDigest } from './digests';
import { missingLibrary } from './missing-libraries';
import { headerText } from './texts';

/** The headers that we ship, by the name in an `#include`. */
export const headerLibrary = {
  read: headerText,
  digest: headerDigest,
  /** Names the real library behind a header that we do not ship. Undefined if no such header is known. */
  missingLibrary(name: string): string | undefined {
    return headerText(name) === undefined ? missingLibrary(name) : undefined;
  },
};
