// NVTX's C++ interface. Of an event's attributes, only its message is shown.
#pragma once
#include <nvtx3/nvToolsExt.h>
#include <string>

namespace nvtx3 {
struct domain { struct global {}; };
struct rgb { rgb(uint8_t, uint8_t, uint8_t) {} };
struct argb { argb(uint8_t, uint8_t, uint8_t, uint8_t) {} };
struct color { template <class Value> color(Value) {} };
struct category { explicit category(uint32_t) {} };
struct payload { template <class Value> explicit payload(Value) {} };

struct message {
    std::string __text;
    message(const char *text) : __text(text) {}
    message(const std::string &text) : __text(text) {}
    message(const wchar_t *text) : __text(__ww::MarkName(text).text) {}
};

struct event_attributes {
    std::string __text;
    template <class... Parts> explicit event_attributes(const Parts &...parts) { (__take(parts), ...); }
    template <class Part> void __take(const Part &part) {
        if constexpr (std::is_same<Part, event_attributes>::value) __text = part.__text;
        else if constexpr (std::is_convertible<const Part &, message>::value) __text = message(part).__text;
    }
};

/// A range on the timeline that lasts until the end of its scope.
template <class Domain = domain::global> struct scoped_range_in {
    template <class... Parts> explicit scoped_range_in(const Parts &...parts) { nvtxRangePushA(event_attributes(parts...).__text.c_str()); }
    scoped_range_in(const scoped_range_in &) = delete;
    ~scoped_range_in() { nvtxRangePop(); }
};
using scoped_range = scoped_range_in<>;

struct range_handle { nvtxRangeId_t __id = 0; };

/// Puts a named mark on the timeline.
template <class... Parts> void mark(const Parts &...parts) { nvtxMarkA(event_attributes(parts...).__text.c_str()); }
template <class... Parts> range_handle start_range(const Parts &...parts) { return {nvtxRangeStartA(event_attributes(parts...).__text.c_str())}; }
inline void end_range(range_handle range) { nvtxRangeEnd(range.__id); }

[[ww::unsupported("this part of NVTX")]] typedef int unique_range, registered_string, named_category;
} // namespace nvtx3

/// A range on the timeline, named after this function, that lasts until it returns.
#define NVTX3_FUNC_RANGE() ::nvtx3::scoped_range __ww_function_range(__func__)
#define NVTX3_FUNC_RANGE_IN(Domain) NVTX3_FUNC_RANGE()
