// Input as Windows saves it reaches the program byte for byte, as it would on Linux. This notes it for a hint.
import type { Diagnostic } from '../../ir/diagnostic';
import type { SourceFile, Span } from '../../ir/span';
import { toByteString } from './byte-string';

export interface OddInput {
  readonly name: string;
  readonly form: keyof typeof FORMS;
  /** Where it was first read. */
  readonly span: Span;
}

const FORMS = {
  'utf-16': {
    start: /^(?:\xff\xfe[^\0]\0|\xfe\xff\0[^\0])/,
    effect: 'is saved as UTF-16, so the program reads a zero byte beside each character',
    help: 'Save it as UTF-8.',
  },
  mark: {
    start: /^\xef\xbb\xbf/,
    effect: 'starts with a byte-order mark, which the program reads as three bytes before the first value',
    help: 'Save it as UTF-8 without a BOM.',
  },
  returns: {
    start: /^[^\0\n]*\r[^\0]*$/,
    effect: 'has carriage returns at its line ends, which stay in each line that the program reads',
    help: 'Save it with LF line ends, or drop the `\\r` in the program.',
  },
};
const SNIFFED_BYTES = 1024;
/** To `scanf` and `>>`, a carriage return is only more white space. */
const READS_LINES = /\b(?:fgets|getline|f?getc|getchar)\b|%\*?(?:c|\[\^)/;

export function formOf(bytes: Uint8Array): OddInput['form'] | undefined {
  const start = toByteString(bytes.subarray(0, SNIFFED_BYTES));
  return (['utf-16', 'mark', 'returns'] as const).find((form) => FORMS[form].start.test(start));
}

export function inputHints(inputs: readonly OddInput[], files: readonly SourceFile[]): Diagnostic[] {
  return inputs
    .filter(({ form, span }) => form !== 'returns' || READS_LINES.test(files[span.file].text))
    .map(({ name, form, span }) => ({
      severity: 'warning',
      code: 'input-encoding',
      message: `${name} ${FORMS[form].effect}`,
      span,
      help: FORMS[form].help,
    }));
}
