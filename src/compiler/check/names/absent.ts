// Names in C++17's namespace `std`, and in CUDA, that our headers lack. Using one is valid, so it must not be called a mistake.
const ABSENT = [
  // Memory.
  'aligned_union(_t)?|allocate_shared|allocator_arg(_t)?|uses_allocator(_v)?|scoped_allocator_adaptor|pmr',
  'auto_ptr(_ref)?|owner_less|get_deleter|pointer_traits|raw_storage_iterator|(get|return)_temporary_buffer',
  '(un)?declare_(no_pointers|reachable)|(get_)?pointer_safety|([gs]et_)?new_handler',
  'hardware_(con|de)structive_interference_size',
  // Threads.
  'atomic_(u?int\\w+_t|(char16|char32|wchar|ptrdiff)_t|[su]char|u?short|init|is_lock_free|signal_fence)',
  'atomic_(fetch_(and|or|xor)|flag_(clear|test_and_set)|\\w+_explicit)|kill_dependency',
  'condition_variable_any|(recursive|shared)_timed_mutex|notify_all_at_thread_exit',
  // Errors and exits.
  'error_condition|make_error_(code|condition)|is_error_(code|condition)_enum(_v)?',
  '(future|io)_errc|(future|iostream)_category|([gs]et_)?unexpected|unexpected_handler|(at_)?quick_exit',
  // Function objects and traits.
  '(const_)?mem_fun1?(_ref)?_t|mem_fun(_ref)?|ptr_fun|pointer_to_(un|bin)ary_function|(un|bin)ary_negate',
  'binder(1st|2nd)|(default|boyer_moore(_horspool)?)_searcher|is_(bind_expression|placeholder)_v',
  'is_nothrow_(destructible|invocable(_r)?|swappable(_with)?)(_v)?|has_virtual_destructor_v',
  '(is_(literal_type|swappable_with|trivially_(assign|construct)[ai]ble)|has_unique_object_representations)(_v)?',
  // Maths.
  '((assoc_)?(laguerre|legendre)|beta|(comp_)?ellint_[123]|expint|hermite|riemann_zeta)[fl]?',
  '(cyl_(bessel_[ijk]|neumann)|sph_(bessel|legendre|neumann)|nexttoward|remquo|scalbln)[fl]?',
  '(fma|ilogb|l?lrint|nan|scalbn)l|is(greaterequal|lessequal|lessgreater)|proj|imaxdiv(_t)?',
  'fe([gs]et(env|exceptflag)|holdexcept|updateenv|nv_t|xcept_t)|gslice_array|independent_bits_engine',
  // Locales and encodings.
  '(codecvt|collate|ctype|messages|moneypunct|numpunct|time_get|time_put)(_byname)?|has_facet|lconv|localeconv',
  '(codecvt|ctype|messages|money|time)_base|(money|num)_(get|put)|(get|put)_money|get_time|strxfrm',
  'codecvt_(mode|utf8|utf16|utf8_utf16)|(consume|generate)_header|little_endian|w(buffer|string)_convert',
  'u(16|32)(streampos|string_view)|fpos|chars_format|tmpnam',
  // Wide characters.
  'w([io]?(f|string)?stream|iostream|ios|clog|(file|stream|string)buf|streampos)',
  'wcs\\w+|wmem(chr|cmp|move)|wcto(b|mb)|wc(trans|type)(_t)?|towctrans|isw(blank|cntrl|ctype|graph|xdigit)',
  '(f?(get|put)|unget|bto|mbto)wc|fwide|v?[fs]?w(printf|scanf)|c(16|32)rtomb|mbr?len|mbrtoc(16|32)|mbsinit|mbsr?towcs',
  // Regular expressions.
  'basic_regex|wregex|regex_traits|match_results|w[cs]match|(w?[cs])?(regex_(token_)?iterator|sub_match)',
];

const PATTERN = new RegExp(`^(${ABSENT.join('|')})$`);

export function isAbsentFromStd(name: string): boolean {
  return PATTERN.test(name);
}

/** Without `std::`, a short word such as `beta` is far likelier to be a variable that was never declared. */
export function isPlainlyAbsentFromStd(name: string): boolean {
  return /_|stream$/.test(name) && PATTERN.test(name);
}

/** Families of CUDA's own names that our headers do not even declare as unsupported. */
const ABSENT_FROM_CUDA = new RegExp(
  `^(${[
    'cudaGraph\\w*(Node|UserObject|Conditional)\\w*|cudaDevice\\w*GraphMem\\w+|cudaUserObject\\w+|cudaGraphics\\w+',
    'cuda\\w*External(Memory|Semaphore)\\w*|cudaLibrary\\w+|cudaLogs\\w+|cudaMem\\w+BatchAsync|cudaMemPool(Ex|Im)port\\w+',
    'cudaGetDriverEntryPoint\\w*|cuda\\w*ArrayGet(MemoryRequirements|Plane)|cudaDevice\\w+(AtomicCapabilities|Notification)',
    '__cluster\\w+|__threadfence_cluster|__cvta_\\w+|__is(ClusterShared|CtaShared|GridConstant)|__fmaf_ieee_r[dnuz]',
    '__\\w*bfloat16\\w+|__\\w+2bfloat16|CUDART_\\w+_BF16',
    '__hb?(eq|ne|[gl][et])(u2?|u?2_mask)|__hm(ax|in)2?_nan|__hisnan2|__half2(_raw|u?char_rz)|__vi(add|b)?m(ax|in)\\w+',
  ].join('|')})$`,
);

export function isAbsentFromCuda(name: string): boolean {
  return ABSENT_FROM_CUDA.test(name);
}

/** For a name that is unknown although our part of cuBLAS is included. */
export function belongsToCublas(name: string): boolean {
  return /^(cublas[A-Z]|CUBLAS_|CUDA_[RC]_\d|cudaDataType)/.test(name);
}
