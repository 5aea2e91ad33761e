// The standard exceptions, apart from their constructors from std::string, which <string> defines.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <typeinfo>

namespace __ww {

// An exception's own copy of its text.
struct message {
    char *text;

    explicit message(const char *from) : text(::strdup(from)) {}
    message(const message &other) : text(::strdup(other.text)) {}
    ~message() { ::free(text); }
    message &operator=(const message &other) {
        char *old = text;
        text = ::strdup(other.text);
        ::free(old);
        return *this;
    }
};

} // namespace __ww

namespace std {

template <class Char> class basic_string;
using string = basic_string<char>;

#define __WW_ROOT_ERROR(name) \
    class name : public exception { \
        __ww::message message; \
\
      public: \
        explicit name(const char *text) : message(text) {} \
        explicit name(const string &text); \
        const char *what() const noexcept override { return message.text; } \
    };
#define __WW_ERROR(name, base) \
    class name : public base { \
      public: \
        explicit name(const char *text) : base(text) {} \
        explicit name(const string &text) : base(text) {} \
    };

__WW_ROOT_ERROR(logic_error)
__WW_ROOT_ERROR(runtime_error)
__WW_ERROR(domain_error, logic_error)
__WW_ERROR(invalid_argument, logic_error)
__WW_ERROR(length_error, logic_error)
__WW_ERROR(out_of_range, logic_error)
__WW_ERROR(range_error, runtime_error)
__WW_ERROR(overflow_error, runtime_error)
__WW_ERROR(underflow_error, runtime_error)
#undef __WW_ROOT_ERROR
#undef __WW_ERROR

} // namespace std

namespace __ww {

// Throws "WHERE (which is INDEX)RELATION (which is SIZE)", the form of Linux's range errors.
[[noreturn]] inline void fail_range(const char *where, std::size_t index, const char *relation,
                                    std::size_t size) {
    char text[160];
    ::snprintf(text, sizeof text, "%s (which is %zu)%s (which is %zu)", where, index, relation, size);
    throw std::out_of_range(text);
}

} // namespace __ww
