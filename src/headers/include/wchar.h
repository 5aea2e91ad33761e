#pragma once
#include <stdio.h>
#include <string.h>

#define WEOF 0xffffffffu

typedef unsigned wint_t;
struct mbstate_t {
    int __count, __value;
};

inline size_t wcslen(const wchar_t *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}
inline wchar_t *wmemcpy(wchar_t *to, const wchar_t *from, size_t count) {
    return (wchar_t *)memcpy(to, from, count * sizeof(wchar_t));
}
inline wchar_t *wmemset(wchar_t *to, wchar_t c, size_t count) {
    while (count) to[--count] = c;
    return to;
}
inline wchar_t *wcscpy(wchar_t *to, const wchar_t *from) { return wmemcpy(to, from, wcslen(from) + 1); }
inline wchar_t *wcscat(wchar_t *to, const wchar_t *from) { return wcscpy(to + wcslen(to), from), to; }
inline int wcsncmp(const wchar_t *a, const wchar_t *b, size_t most) {
    for (; most && *a && *a == *b; most--) a++, b++;
    return most ? (*a > *b) - (*a < *b) : 0;
}
inline int wcscmp(const wchar_t *a, const wchar_t *b) { return wcsncmp(a, b, size_t(-1)); }
inline wchar_t *wcschr(const wchar_t *text, wchar_t c) {
    while (*text && *text != c) text++;
    return *text == c ? (wchar_t *)text : nullptr;
}

[[ww::unsupported("reading and printing wide characters")]] int wprintf(...), fwprintf(...), swprintf(...),
    wscanf(...), fgetws(...), fputws(...), getwchar(...), putwchar(...);
[[ww::unsupported("converting wide characters")]] size_t mbrtowc(...), wcrtomb(...);
