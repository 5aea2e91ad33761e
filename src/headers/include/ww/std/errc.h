// The error conditions that the library itself reports.
#pragma once
#include <cerrno>

namespace std {

enum class errc { invalid_argument = EINVAL, result_out_of_range = ERANGE, value_too_large = 75 };

}
