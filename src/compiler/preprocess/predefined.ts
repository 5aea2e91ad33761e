// The macros of nvcc 13.0 with GCC 13.3 on Linux x86-64, given -std=c++17 -rdc=true --extended-lambda.
import { CUDA_KEYWORDS, wordSet } from '../lex/keywords';
import { lex } from '../lex/lexer';
import type { Token } from '../lex/token';
import { pointAt } from '../spans';
import type { Macro } from './macro';

const FLAGS = wordSet(`
  __CUDACC__ __NVCC__ __CUDACC_RDC__ __CUDACC_EXTENDED_LAMBDA__ __NVCC_DIAG_PRAGMA_SUPPORT__ __STDC__
  __STDC_HOSTED__ __STDC_IEC_559__ __STRICT_ANSI__ _GNU_SOURCE __EXCEPTIONS __GXX_RTTI __ELF__ __linux __linux__
  __gnu_linux__ __unix __unix__ __x86_64 __x86_64__ __amd64 __amd64__ _LP64 __LP64__`);

const VALUES = {
  __CUDACC_VER_MAJOR__: '13',
  __CUDACC_VER_MINOR__: '0',
  __CUDACC_VER_BUILD__: '88',
  __CUDA_API_VER_MAJOR__: '13',
  __CUDA_API_VER_MINOR__: '0',
  __GNUC__: '13',
  __GNUG__: '13',
  __GNUC_MINOR__: '3',
  __GNUC_PATCHLEVEL__: '0',
  __VERSION__: '"13.3.0"',
  __cplusplus: '201703L',
  __cpp_constexpr: '201603L',
  __cpp_deduction_guides: '201703L',
  __cpp_exceptions: '199711L',
  __cpp_fold_expressions: '201603L',
  __cpp_generic_lambdas: '201304L',
  __cpp_if_constexpr: '201606L',
  __cpp_inline_variables: '201606L',
  __cpp_lambdas: '200907L',
  __cpp_rtti: '199711L',
  __cpp_rvalue_references: '200610L',
  __cpp_static_assert: '201411L',
  __cpp_structured_bindings: '201606L',
  __cpp_variadic_templates: '200704L',
  // Fixed, so that a program gives the same run whenever it is compiled.
  __DATE__: '"Jan  1 2025"',
  __TIME__: '"00:00:00"',
  __TIMESTAMP__: '"Wed Jan  1 00:00:00 2025"',
  __ORDER_LITTLE_ENDIAN__: '1234',
  __ORDER_BIG_ENDIAN__: '4321',
  __BYTE_ORDER__: '__ORDER_LITTLE_ENDIAN__',
  __ATOMIC_RELAXED: '0',
  __ATOMIC_CONSUME: '1',
  __ATOMIC_ACQUIRE: '2',
  __ATOMIC_RELEASE: '3',
  __ATOMIC_ACQ_REL: '4',
  __ATOMIC_SEQ_CST: '5',
  __CHAR_BIT__: '8',
  __SIZEOF_SHORT__: '2',
  __SIZEOF_INT__: '4',
  __SIZEOF_LONG__: '8',
  __SIZEOF_LONG_LONG__: '8',
  __SIZEOF_INT128__: '16',
  __SIZEOF_POINTER__: '8',
  __SIZEOF_SIZE_T__: '8',
  __SIZEOF_WCHAR_T__: '4',
  __SIZEOF_FLOAT__: '4',
  __SIZEOF_DOUBLE__: '8',
  __SIZEOF_LONG_DOUBLE__: '16',
  __SIZE_TYPE__: 'long unsigned int',
  __PTRDIFF_TYPE__: 'long int',
  __INTPTR_TYPE__: 'long int',
  __UINTPTR_TYPE__: 'long unsigned int',
  __SCHAR_MAX__: '0x7f',
  __SHRT_MAX__: '0x7fff',
  __INT_MAX__: '0x7fffffff',
  __INT32_MAX__: '0x7fffffff',
  __UINT32_MAX__: '0xffffffffU',
  __LONG_MAX__: '0x7fffffffffffffffL',
  __INT64_MAX__: '0x7fffffffffffffffL',
  __UINT64_MAX__: '0xffffffffffffffffUL',
  __LONG_LONG_MAX__: '0x7fffffffffffffffLL',
  __SIZE_MAX__: '0xffffffffffffffffUL',
  __FLT_MAX__: '0x1.fffffep127F',
  __FLT_MIN__: '0x1p-126F',
  __FLT_EPSILON__: '0x1p-23F',
  __FLT_DENORM_MIN__: '0x1p-149F',
  __DBL_MAX__: '0x1.fffffffffffffp1023',
  __DBL_MIN__: '0x1p-1022',
  __DBL_EPSILON__: '0x1p-52',
  __DBL_DENORM_MIN__: '0x1p-1074',
};

const DYNAMIC = wordSet('__LINE__ __FILE__ __FILE_NAME__ __BASE_FILE__ __COUNTER__ __INCLUDE_LEVEL__');
const QUERIES = wordSet('__has_include __has_attribute __has_cpp_attribute');

/** A macro with no definition in any file. */
export class PredefinedMacro implements Macro {
  readonly span = pointAt(0, 1, 1);
  readonly parameters = [];
  readonly variadic = false;
  readonly library = true;
  private tokens: readonly Token[] | undefined;

  constructor(
    readonly name: string,
    private readonly value: string,
    readonly kind: Macro['kind'] = 'object',
  ) {}

  get body(): readonly Token[] {
    return (this.tokens ??= lex(this.value, 0).tokens.slice(0, -1));
  }
}

/** Without `__CUDA_ARCH__`, which only the student's code sees, and only in the device pass. */
export function predefinedMacros(arch: number): ReadonlyMap<string, Macro> {
  const macros = [
    new PredefinedMacro('__CUDA_ARCH_LIST__', `${arch * 10}`),
    ...[...FLAGS].map((name) => new PredefinedMacro(name, '1')),
    ...Object.entries(VALUES).map(([name, value]) => new PredefinedMacro(name, value)),
    ...[...DYNAMIC].map((name) => new PredefinedMacro(name, '', 'dynamic')),
    ...[...CUDA_KEYWORDS, ...QUERIES].map((name) => new PredefinedMacro(name, '', 'inert')),
  ];
  return new Map(macros.map((macro) => [macro.name, macro]));
}
