// In the "C" locale, only ASCII characters belong to a class.
#pragma once
#include <ctype.h>
#include <wchar.h>

inline int iswalnum(wint_t c) { return c < 128 && isalnum(c); }
inline int iswalpha(wint_t c) { return c < 128 && isalpha(c); }
inline int iswdigit(wint_t c) { return c < 128 && isdigit(c); }
inline int iswlower(wint_t c) { return c < 128 && islower(c); }
inline int iswprint(wint_t c) { return c < 128 && isprint(c); }
inline int iswpunct(wint_t c) { return c < 128 && ispunct(c); }
inline int iswspace(wint_t c) { return c < 128 && isspace(c); }
inline int iswupper(wint_t c) { return c < 128 && isupper(c); }
inline wint_t towlower(wint_t c) { return c < 128 ? tolower(c) : c; }
inline wint_t towupper(wint_t c) { return c < 128 ? toupper(c) : c; }
