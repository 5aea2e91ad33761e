import type { FunctionEntity } from '../model';
import { error } from '../report';
import type { Advice } from '../report';
import type { Scope } from './scope';
import { isCallable } from './symbols';
import type { Meaning } from './symbols';

// Our headers expose some names that the real ones do not, so a clash with one is normally settled for the
// student. These are the clashes that nvcc is known to refuse.

const COMMON = 'size data begin end next prev distance move swap min max';
const NAMES_IN_STD: Readonly<Record<string, string>> = {
  algorithm: 'count find sort fill copy reverse search merge remove replace rotate unique partition min max',
  iostream: `left right hex dec fixed ${COMMON}`,
  vector: COMMON,
  string: COMMON,
  array: 'array',
  list: 'list',
  map: 'map',
  queue: 'queue',
  stack: 'stack',
};

/** Whether a name of `std` is surely visible, given what the student includes. */
export function isSurelyInStd({ checker: { files } }: Scope, { name, parent }: Meaning): boolean {
  const included = (header: string) =>
    files.some(
      ({ library, text }) =>
        !library && new RegExp(`^\\s*#\\s*include\\s*<(${header}|bits/stdc\\+\\+\\.h)>`, 'm').test(text),
    );
  return (
    parent?.name === 'std' &&
    Object.entries(NAMES_IN_STD).some(
      ([header, names]) => names.split(' ').includes(name) && included(header),
    )
  );
}

const ALWAYS_DECLARED = new Set(
  'time clock rand random index y0 y1 j0 j1 jn yn exp log pow sin cos tan sqrt round floor ceil gamma abs div free exit system min max norm'.split(
    ' ',
  ),
);

const RENAME: Advice = {
  notes: [{ text: 'nvcc includes the C library and the CUDA headers in every `.cu` file.' }],
  help: 'Choose another name.',
};

const CUDA_STRUCT = /^(dim3|(u?(char|short|int|long|longlong)|float|double)[1-4])$/;

/** Reports a declaration at file scope that cannot stand beside one which nvcc always makes. */
export function checkGlobalName(
  scope: Scope,
  { kind, name, span, library }: Meaning,
  earlier: readonly Meaning[],
): void {
  if (scope.parent || library) return;
  const taken = earlier.some(
    (each) =>
      each.library &&
      (kind === 'class' ? CUDA_STRUCT.test(name) : isCallable(each) && ALWAYS_DECLARED.has(name)),
  );
  if (earlier.some((each) => each.kind === 'variable' && each.attributes?.special))
    error(scope, span, 'redefinition', `\`${name}\` is already the name of a built-in variable`, RENAME);
  else if (taken)
    error(
      scope,
      span,
      'redefinition',
      `\`${name}\` is already the name of a library ${kind === 'class' ? 'type' : 'function'}`,
      RENAME,
    );
}

/** Reports a definition of a function that CUDA's headers define inline. */
export function checkReplaceable(scope: Scope, { name, span, parent, type }: FunctionEntity): void {
  const isInline = name === 'abs' ? type.result.kind === 'float' : /^(min|max|atomic[A-Z]\w+)$/.test(name);
  if (parent?.parent || !isInline) return;
  const help = name.startsWith('atomic')
    ? 'Remove it, or keep it for old GPUs under `#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600`.'
    : `Remove it and use CUDA's own \`${name}\`, which works on both sides, or choose another name.`;
  error(scope, span, 'redefinition', `CUDA already defines \`${name}\` for these parameters`, {
    ...RENAME,
    help,
  });
}
