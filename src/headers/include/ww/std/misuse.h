// Reports for misuse of a container that stays inside valid memory, where Linux would say nothing.
#pragma once

extern "C" void __ww_report_misuse(const char *message, const char *help, long index = 0, long size = 0);

namespace __ww {

inline void report_empty() {
    __ww_report_misuse("The host reads or removes an element of an empty container",
                       "Check `empty()` before `front()`, `back()`, `top()` or `pop()`.");
}

inline void report_index(long index, long size) {
    __ww_report_misuse(
        "The host uses element {index} of a container whose size is {size}",
        "Indices stop at `size() - 1`. `reserve` adds no elements: use `resize` or `push_back`.", index,
        size);
}

inline void report_end() {
    __ww_report_misuse("The host dereferences `end()`, which is not an element",
                       "Compare what `find` returns with `end()` before you use it.");
}

} // namespace __ww
