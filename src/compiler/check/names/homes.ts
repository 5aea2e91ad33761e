/** Names that students often use without their header. */
const NAMES_BY_HEADER: Readonly<Record<string, string>> = {
  iostream: 'std std::cout std::cin std::cerr std::endl std::ostream std::istream',
  iomanip: 'std::setw std::setprecision std::setfill',
  fstream: 'std::ifstream std::ofstream std::fstream',
  sstream: 'std::stringstream std::istringstream std::ostringstream',
  string: 'std::string std::to_string std::stoi std::stof std::stod std::getline',
  vector: 'std::vector',
  array: 'std::array',
  map: 'std::map',
  set: 'std::set',
  unordered_map: 'std::unordered_map',
  unordered_set: 'std::unordered_set',
  queue: 'std::queue std::priority_queue',
  stack: 'std::stack',
  deque: 'std::deque',
  list: 'std::list',
  tuple: 'std::tuple std::make_tuple std::tie',
  algorithm:
    'std::sort std::fill std::find std::reverse std::copy std::generate std::transform std::max_element std::min_element',
  numeric: 'std::accumulate std::iota std::inner_product std::partial_sum',
  memory: 'std::unique_ptr std::shared_ptr std::make_unique std::make_shared',
  functional: 'std::function',
  limits: 'std::numeric_limits',
  chrono: 'std::chrono',
  random:
    'std::mt19937 std::random_device std::uniform_int_distribution std::uniform_real_distribution std::normal_distribution',
  stdexcept: 'std::runtime_error std::invalid_argument std::out_of_range',
  'stdio.h': 'printf fprintf scanf fopen fclose puts stderr stdout stdin FILE',
  'stdint.h': 'uint8_t uint16_t uint32_t uint64_t uintptr_t',
  'assert.h': 'assert',
  'float.h': 'FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON',
  'sys/time.h': 'gettimeofday',
  'unistd.h': 'sleep usleep getopt',
  'cuda_fp16.h': 'half __half half2 __float2half __half2float',
  'curand_kernel.h': 'curandState curand_init curand_uniform',
  'cooperative_groups.h': 'cooperative_groups',
  'thrust/device_vector.h': 'thrust thrust::device_vector',
  'thrust/host_vector.h': 'thrust::host_vector',
  'thrust/sort.h': 'thrust::sort thrust::sort_by_key',
  'thrust/scan.h': 'thrust::inclusive_scan thrust::exclusive_scan',
  'thrust/sequence.h': 'thrust::sequence',
};

export function headerDeclaring(fullName: string): string | undefined {
  return Object.keys(NAMES_BY_HEADER).find((header) => NAMES_BY_HEADER[header].split(' ').includes(fullName));
}
