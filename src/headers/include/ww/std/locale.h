// Locales, as on a Linux that has only the C locale installed. A program may supply its own numpunct.
#pragma once
#include <string>

namespace std {

template <class Char> class numpunct {
  public:
    using char_type = Char;
    using string_type = basic_string<Char>;

    explicit numpunct(size_t references = 0) : __ww_owned(references == 0) {}
    virtual ~numpunct() {}
    Char decimal_point() const { return do_decimal_point(); }
    Char thousands_sep() const { return do_thousands_sep(); }
    string grouping() const { return do_grouping(); }

    const bool __ww_owned;

  protected:
    virtual Char do_decimal_point() const { return '.'; }
    virtual Char do_thousands_sep() const { return ','; }
    virtual string do_grouping() const { return ""; }
};

class locale {
  public:
    // All that a locale decides here. The sizes of the digit groups run from the right, and the last repeats.
    char __ww_point = '.', __ww_separator = 0, __ww_groups[6] = {};

    constexpr locale() {}
    explicit locale(const string &name) {
        if (name != "" && name != "C" && name != "POSIX" && name != "C.UTF-8")
            throw runtime_error("locale::facet::_S_create_c_locale name not valid");
    }
    template <class Char> locale(const locale &, numpunct<Char> *facet) : __ww_point(facet->decimal_point()) {
        if (facet->grouping().copy(__ww_groups, sizeof __ww_groups - 1))
            __ww_separator = facet->thousands_sep();
        if (facet->__ww_owned) delete facet;
    }

    bool __ww_is_plain() const { return __ww_point == '.' && !__ww_separator; }
    string name() const { return __ww_is_plain() ? "C" : "*"; }
    static locale classic() { return locale(); }
    static locale global(const locale &chosen) {
        if (!chosen.__ww_is_plain())
            throw runtime_error("Warpwalk does not support a global locale with facets: use imbue");
        return locale();
    }

    // Rewrites a number that printf formatted.
    string __ww_punctuate(string text) const {
        size_t first = text.find_first_not_of("+-"),
               at = std::min(text.find_first_not_of("0123456789", first), text.size());
        if (text[at] == '.') text[at] = __ww_point;
        for (const char *group = __ww_groups; *group > 0 && at - first > size_t(*group);
             group += group[1] != 0)
            text.insert(at -= *group, 1, __ww_separator);
        return text;
    }
};

#define __WW_CHARACTER_FUNCTION(Result, name) \
    template <class Char> Result name(Char c, const locale &) { return Result(::name(c)); }
__WW_CHARACTER_FUNCTION(Char, toupper)
__WW_CHARACTER_FUNCTION(Char, tolower)
__WW_CHARACTER_FUNCTION(bool, isalpha)
__WW_CHARACTER_FUNCTION(bool, isdigit)
__WW_CHARACTER_FUNCTION(bool, isalnum)
__WW_CHARACTER_FUNCTION(bool, isspace)
__WW_CHARACTER_FUNCTION(bool, isupper)
__WW_CHARACTER_FUNCTION(bool, islower)
__WW_CHARACTER_FUNCTION(bool, ispunct)
__WW_CHARACTER_FUNCTION(bool, isprint)
__WW_CHARACTER_FUNCTION(bool, isxdigit)
#undef __WW_CHARACTER_FUNCTION

template <class Facet>
[[ww::unsupported("reading a locale's facets")]] const Facet &use_facet(const locale &);

} // namespace std
