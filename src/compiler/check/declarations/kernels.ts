import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import type {
  ClassEntity,
  EnumEntity,
  ExecutionSpace,
  FunctionEntity,
  MemorySpace,
  VariableEntity,
} from '../model';
import { addName, enclosingNamespace } from '../names/scope';
import type { Scope } from '../names/scope';
import type { FunctionSyntax } from '../names/symbols';
import { declaredHere, error, quote, replaceWith, warn } from '../report';
import { flatten } from '../templates/arguments';
import { hasError, sameUnqualified } from '../types/relations';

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
  } else if (
    type.parameters.some(
      (each) => each.kind === 'class' && each.entity.library && each.entity.name === 'initializer_list',
    )
  ) {
    error(scope, span, 'kernel-parameter', 'a kernel cannot take a `std::initializer_list`', {
      help: 'Its elements stay on the host. Pass a struct that holds an array.',
    });
  } else if (/^operator\W/.test(name)) {
    error(scope, span, 'conflicting-qualifiers', 'an operator cannot be a kernel');
  } else if (node.specifiers.keywords.has('constexpr')) {
    error(scope, span, 'conflicting-qualifiers', 'a kernel cannot be `constexpr`');
  }
}

/** Every `extern __shared__` array of one name is one variable of its namespace, so it can have only one type. */
export function checkDynamicShared(scope: Scope, variable: VariableEntity): void {
  const { name, span, type, library } = variable;
  const home = enclosingNamespace(scope);
  const key = `(extern) ${name}`;
  const earlier = home.names.get(key)?.find((each) => each.kind === 'variable');
  if (!earlier) return addName(home, key, variable);
  if (library || hasError(type) || hasError(earlier.type) || sameUnqualified(earlier.type, type)) return;
  error(
    scope,
    span,
    'conflicting-declaration',
    `the \`extern __shared__\` array \`${name}\` is both ${quote(earlier.type)} and ${quote(type)}`,
    {
      notes: [
        {
          text: 'It is `extern`, so every kernel and every instance of a template that declares this name shares it.',
          span: earlier.span,
        },
      ],
      help: 'Give each type its own name, or declare `extern __shared__ unsigned char bytes[];` and `reinterpret_cast` it.',
    },
  );
}

/** nvcc names a kernel's template arguments at file scope, in the code that it writes for the launch. */
function checkNameable(scope: Scope, kernel: string, type: ClassEntity | EnumEntity, span: Span): void {
  const isLocal = type.parent?.kind === 'function' && type.parent.space === 'host';
  const isHidden = type.parent?.kind === 'class' && (type.access ?? 'public') !== 'public';
  if (type.library || (!isLocal && !isHidden)) return;
  error(
    scope,
    span,
    'kernel-argument-type',
    `the kernel template \`${kernel}\` cannot be used with \`${type.name}\`, which is ${isLocal ? 'defined inside a host function' : type.access}`,
    { ...declaredHere(type), help: 'Define the type at file scope.' },
  );
}

/** nvcc identifies a `__device__` lambda by the address of the host function around it. */
export function checkExtendedLambda(scope: Scope, span: Span): void {
  const around = scope.frame?.function;
  if (around?.space !== 'host' || around.library || scope.frame?.lambda) return;
  const hidden = around.parent?.kind === 'class' && (around.access ?? 'public') !== 'public';
  const place =
    around.role === 'constructor' || around.role === 'destructor'
      ? `a ${around.role}`
      : hidden && `a ${around.access} member function`;
  if (!place) return;
  error(scope, span, 'misplaced-lambda', `a \`__device__\` lambda cannot be written in ${place}`, {
    help: 'Move it into a public member function or a free one, and call that.',
  });
}

/** A kernel cannot be instantiated for a lambda or a type that exists only on the host. */
export function checkKernelArguments(
  scope: Scope,
  { name, templateArguments = [] }: FunctionEntity,
  span: Span,
): void {
  for (const argument of flatten(templateArguments)) {
    const lambda =
      argument.kind === 'class' && !argument.entity.library ? argument.entity.detail.lambda : undefined;
    if (!lambda && (argument.kind === 'class' || argument.kind === 'enum'))
      checkNameable(scope, name, argument.entity, span);
    if (!lambda || lambda.onDevice || (lambda.enclosing.frame?.function.space ?? 'host') !== 'host') continue;
    error(
      scope,
      span,
      'host-lambda-in-kernel',
      `the kernel \`${name}\` is given a lambda that is compiled only for the host`,
      {
        notes: [{ text: 'A lambda in host code is a host function unless it is marked.', span: lambda.span }],
        help: 'Write `__device__` after its square brackets, as in `[=] __device__ (int i) { ... }`.',
      },
    );
  }
}
