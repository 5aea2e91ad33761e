import { type Assistant, createAssistant as createWithHeaders } from '../compiler/assist';
import type { CompileInput } from '../compiler/input';
import { headerLibrary } from '../headers';

export type * from '../compiler/assist/types';

/** The editor's services for one version of a program. */
export function createAssistant(input: CompileInput): Assistant {
  return createWithHeaders(input, headerLibrary);
}
