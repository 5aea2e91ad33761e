// The machine's atomic instructions, as the host's library uses them. Each gives the old value.
#pragma once

namespace __ww {

[[ww::op("atomic.add")]] int atomic_add(int *word, int value);
[[ww::op("atomic.compareExchange")]] int atomic_compare_exchange(int *word, int expected, int value);

} // namespace __ww
