import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import type { ExecutionSpace, FunctionEntity, MemorySpace } from '../model';
import type { Scope } from '../names/scope';
import type { FunctionSyntax } from '../names/symbols';
import { error, quote, replaceWith, warn } from '../report';

type Keywords = ReadonlyMap<ast.SpecifierKeyword, Span>;

const MEMORY_KEYWORDS = [
  ['__shared__', 'shared'],
  ['__constant__', 'constant'],
  ['__managed__', 'managed'],
] as const;

export function writtenSpace(scope: Scope, keywords: Keywords): ExecutionSpace | undefined {
  if (keywords.size === 0) return undefined;
  const [host, device] = [keywords.get('__host__'), keywords.get('__device__')];
  for (const [keyword] of MEMORY_KEYWORDS) {
    const span = keywords.get(keyword);
    if (span)
      error(scope, span, 'conflicting-qualifiers', `\`${keyword}\` applies to variables, not to functions`);
  }
  if (!keywords.has('__global__')) return device ? (host ? 'both' : 'device') : host && 'host';
  const extra = device ?? host;
  if (extra) {
    const keyword = device ? '__device__' : '__host__';
    error(
      scope,
      extra,
      'conflicting-qualifiers',
      `a function cannot be both \`__global__\` and \`${keyword}\``,
      {
        notes: [
          {
            text: 'A `__global__` function is launched with `<<<...>>>`. The other kinds are called like any function.',
          },
        ],
        help: 'Keep one of them. To share code, put it in a `__host__ __device__` function that the kernel calls.',
        fix: replaceWith(extra, '', `Remove \`${keyword}\``),
      },
    );
  }
  return 'kernel';
}

export function writtenMemory(scope: Scope, keywords: Keywords): MemorySpace | undefined {
  if (keywords.size === 0) return undefined;
  const [host, kernel] = [keywords.get('__host__'), keywords.get('__global__')];
  if (kernel) {
    error(scope, kernel, 'conflicting-qualifiers', '`__global__` marks a kernel, not a variable', {
      help: 'For a variable in global memory, write `__device__`.',
      fix: replaceWith(kernel, '__device__'),
    });
  }
  if (host) {
    warn(scope, host, 'host-on-variable', '`__host__` does not apply to variables, and is ignored', {
      help: 'For one variable that both sides can use, write `__managed__`.',
    });
  }
  const written = MEMORY_KEYWORDS.filter(([keyword]) => keywords.has(keyword));
  const second = written.length > 1 ? keywords.get(written[1][0]) : undefined;
  if (second)
    error(
      scope,
      second,
      'conflicting-qualifiers',
      `a variable cannot be both \`${written[0][0]}\` and \`${written[1][0]}\``,
    );
  return written.at(0)?.[1] ?? (keywords.has('__device__') || kernel ? 'device' : undefined);
}

export function checkKernel(
  scope: Scope,
  { name, span, type, parent }: FunctionEntity,
  node: FunctionSyntax,
): void {
  if (type.result.kind !== 'void' && type.result.kind !== 'error') {
    error(
      scope,
      span,
      'kernel-result',
      `the kernel \`${name}\` must return \`void\`, not ${quote(type.result)}`,
      {
        notes: [
          { text: 'Many threads run a kernel, and the launch returns before any of them has finished.' },
        ],
        help: 'Write the result through a pointer parameter, and copy it back with `cudaMemcpy`.',
      },
    );
  } else if (parent?.kind === 'class') {
    error(scope, span, 'kernel-member', `the kernel \`${name}\` cannot be a member of a class`, {
      help: 'Declare the kernel outside the class, and launch it from a member function.',
    });
  } else if (type.variadic) {
    error(scope, span, 'kernel-parameter', 'a kernel cannot take `...`');
  } else if (type.parameters.some((each) => each.kind === 'reference' && each.rvalue)) {
    error(scope, span, 'kernel-parameter', 'a kernel cannot take an rvalue reference');
  } else if (node.specifiers.keywords.has('constexpr')) {
    error(scope, span, 'conflicting-qualifiers', 'a kernel cannot be `constexpr`');
  }
}
