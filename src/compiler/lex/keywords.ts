export function wordSet(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

export const STANDARD_KEYWORDS = wordSet(`
  alignas alignof asm auto bool break case catch char char16_t char32_t class const const_cast constexpr
  continue decltype default delete do double dynamic_cast else enum explicit extern false float for friend goto
  if inline int long mutable namespace new noexcept nullptr operator private protected public register
  reinterpret_cast return short signed sizeof static static_assert static_cast struct switch template this
  thread_local throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t while`);

/** nvcc makes these macros, so `#ifdef` finds them. */
export const CUDA_KEYWORDS = wordSet(`
  __global__ __device__ __host__ __shared__ __constant__ __managed__ __grid_constant__ __forceinline__
  __noinline__ __align__ __launch_bounds__ __maxnreg__ __cluster_dims__`);

export const TYPE_TRAITS = wordSet(`
  __is_class __is_enum __is_union __is_base_of __is_empty __is_polymorphic __is_abstract __is_final __is_trivial
  __is_trivially_copyable __is_standard_layout __is_pod __is_aggregate __is_same __is_constructible
  __is_assignable __is_convertible __is_literal_type __is_trivially_constructible __is_trivially_assignable
  __is_nothrow_constructible __is_nothrow_assignable __has_trivial_destructor __has_virtual_destructor`);

const GNU_KEYWORDS = wordSet(`
  __attribute__ _Complex __extension__ __int128 __null __restrict__ __typeof__ __underlying_type
  __builtin_offsetof __builtin_va_arg`);

/** Other spellings, and the one that the parser knows. */
export const SPELLINGS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    and: '&&',
    and_eq: '&=',
    bitand: '&',
    bitor: '|',
    compl: '~',
    not: '!',
    not_eq: '!=',
    or: '||',
    or_eq: '|=',
    xor: '^',
    xor_eq: '^=',
    __alignof: 'alignof',
    __alignof__: 'alignof',
    __asm: 'asm',
    __asm__: 'asm',
    __attribute: '__attribute__',
    __const: 'const',
    __const__: 'const',
    __decltype: 'decltype',
    __inline: 'inline',
    __inline__: 'inline',
    __restrict: '__restrict__',
    __signed__: 'signed',
    __thread: 'thread_local',
    typeof: '__typeof__',
    __typeof: '__typeof__',
    __complex__: '_Complex',
    __volatile: 'volatile',
    __volatile__: 'volatile',
  }),
);

export const KEYWORDS: ReadonlySet<string> = new Set([
  ...STANDARD_KEYWORDS,
  ...CUDA_KEYWORDS,
  ...TYPE_TRAITS,
  ...GNU_KEYWORDS,
  ...SPELLINGS.keys(),
]);
