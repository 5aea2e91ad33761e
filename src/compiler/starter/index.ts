// Writes a `main` for kernels that were pasted without one. It is a guess, which the student then edits.
import type { Diagnostic } from '../../ir/diagnostic';
import { qualifiedName } from '../check/model';
import type { Sources } from '../program';
import { isUnitName } from '../program/paths';
import { pointAfter } from '../spans';
import { findKernels } from './kernels';
import { writeLaunch } from './launch';

const indent = (line: string) => line && `  ${line}`;

export function offerMain(sources: Sources): Pick<Diagnostic, 'help' | 'fix'> | undefined {
  const units = sources.own.filter(({ name }) => isUnitName(name));
  const withKernel = units.find(({ lexed }) => lexed.tokens.some(({ text }) => text === '__global__'));
  const home = withKernel ?? units.at(0) ?? sources.own[0];
  const kernels = findKernels(sources, home.index);
  if (kernels.length === 0) return undefined;
  const launches = kernels.map(writeLaunch);
  const body =
    launches.length === 1 ? launches[0] : launches.flatMap((lines) => ['{', ...lines.map(indent), '}']);
  const { text } = sources.input.files[home.index];
  const lines = [
    ...(text.endsWith('\n') ? [''] : ['', '']),
    ...(/<(?:cstdio|stdio\.h)>/.test(text) ? [] : ['#include <cstdio>', '']),
    '// The sizes and the data here are guesses. Change them to suit your kernel.',
    'int main() {',
    ...[...body, 'return 0;'].map(indent),
    '}',
    '',
  ];
  const what = kernels.length === 1 ? `\`${qualifiedName(kernels[0].entity)}\`` : 'each kernel';
  const end = home.lexed.tokens[home.lexed.tokens.length - 1];
  return {
    help: `Add \`int main() { ... }\` and launch ${what} from there. The page can write one for you to edit.`,
    fix: {
      title: `Write a \`main\` that launches ${what}`,
      edits: [{ span: pointAfter(end.span), text: lines.join('\n') }],
    },
  };
}
