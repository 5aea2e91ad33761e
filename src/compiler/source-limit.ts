import type { Diagnostic } from '../ir/diagnostic';
import { pointAt } from './spans';

/** In all of a program's own files together. */
export const MOST_SOURCE_CHARACTERS = 2_000_000;

export function sourceTooLarge(fileName: string): Diagnostic {
  return {
    severity: 'error',
    code: 'limit',
    message: `the source is too large: Warpwalk compiles up to ${MOST_SOURCE_CHARACTERS / 1e6} MB, and \`${fileName}\` takes it past that`,
    span: pointAt(0, 1, 1),
    help: 'If it holds a table of data, put that in an input file and read it with `fopen`.',
  };
}
