// std::basic_string. Its capacity grows as on Linux: 15 bytes in place, then at least doubling.
#pragma once
#include <string_view>
#include <ww/std/allocator.h>
#include <ww/std/misuse.h>

namespace std {

template <class Char> class basic_string {
    using view = basic_string_view<Char>;
    static constexpr size_t local_capacity = 15 / sizeof(Char);

    Char *chars;
    size_t count;
    union {
        Char local[local_capacity + 1];
        size_t allocated;
    };

    static size_t length_of(const Char *text) {
        if constexpr (sizeof(Char) == 1) return ::strlen(reinterpret_cast<const char *>(text));
        else return char_traits<Char>::length(text);
    }
    static Char *allocate(size_t room) {
        if (room > (~0ul >> 2) / sizeof(Char)) throw length_error("basic_string::_M_create");
        return static_cast<Char *>(::operator new((room + 1) * sizeof(Char)));
    }
    void release() {
        if (chars != local) ::operator delete(chars);
    }

    void start(size_t n) {
        chars = local;
        if (n > local_capacity) {
            chars = allocate(n);
            allocated = n;
        }
        count = n;
        chars[n] = Char();
    }
    void start(const Char *text, size_t n) {
        start(n);
        if (n) ::memcpy(chars, text, n * sizeof(Char));
    }
    void take(basic_string &other) {
        count = other.count;
        chars = other.chars;
        if (chars == other.local) {
            chars = local;
            ::memcpy(local, other.local, (count + 1) * sizeof(Char));
        } else {
            allocated = other.allocated;
        }
        other.chars = other.local;
        other.count = 0;
        other.local[0] = Char();
    }
    void move_to(size_t room) {
        Char *moved = room > local_capacity ? allocate(room) : local;
        ::memcpy(moved, chars, (count + 1) * sizeof(Char));
        release();
        chars = moved;
        if (moved != local) allocated = room;
    }

    // How many of the n characters from a position exist. Throws if the position does not.
    size_t span(const char *where, size_t from, size_t n) const {
        if (from > count) __ww::fail_range(where, from, " > this->size()", count);
        return n < count - from ? n : count - from;
    }
    // Replaces `removed` characters with a gap of `added`.
    Char *open_gap(size_t from, size_t removed, size_t added) {
        size_t tail = count - from - removed;
        if (added > max_size() - count) throw length_error("basic_string::_M_replace_aux");
        reserve(from + added + tail);
        ::memmove(chars + from + added, chars + from + removed, (tail + 1) * sizeof(Char));
        count = from + added + tail;
        return chars + from;
    }
    basic_string &splice(size_t from, size_t removed, const Char *text, size_t n) {
        // One test, so that the path taken does not depend on which of two unrelated arrays lies first.
        if (size_t(text) - size_t(chars) < count * sizeof(Char))
            return splice(from, removed, basic_string(text, n).chars, n);
        Char *gap = open_gap(from, removed, n);
        if (n) ::memcpy(gap, text, n * sizeof(Char));
        return *this;
    }
    basic_string &splice(size_t from, size_t removed, size_t n, Char c) {
        __ww::construct_n(open_gap(from, removed, n), n, c);
        return *this;
    }

  public:
    __WW_CONTAINER_TYPES(Char)
    using traits_type = char_traits<Char>;
    using iterator = __ww::pointer_iterator<Char>;
    using const_iterator = __ww::pointer_iterator<const Char>;
    static constexpr size_t npos = ~0ul;

    basic_string() noexcept : chars(local), count(0) { local[0] = Char(); }
    basic_string(const basic_string &other) { start(other.chars, other.count); }
    basic_string(basic_string &&other) noexcept { take(other); }
    basic_string(const Char *text) {
        if (!text) throw logic_error("basic_string: construction from null is not valid");
        start(text, length_of(text));
    }
    basic_string(const Char *text, size_t n) { start(text, n); }
    basic_string(size_t n, Char c) {
        start(n);
        __ww::construct_n(chars, n, c);
    }
    basic_string(const basic_string &other, size_t from, size_t n = npos) {
        n = other.span("basic_string::basic_string: __pos", from, n);
        start(other.chars + from, n);
    }
    basic_string(initializer_list<Char> list) { start(list.begin(), list.size()); }
    template <class View, enable_if_t<__is_same(View, view), int> = 0> explicit basic_string(View text) {
        start(text.data(), text.size());
    }
    template <class It, class = __ww::category_of<It>> basic_string(It first, It last) {
        if constexpr (__ww::is_forward<It>) {
            start(std::distance(first, last));
            std::copy(first, last, chars);
        } else {
            for (start(0); first != last; ++first) push_back(*first);
        }
    }
    ~basic_string() {
        if (chars != local) ::operator delete(chars);
    }

    basic_string &operator=(const basic_string &other) { return splice(0, count, other.chars, other.count); }
    basic_string &operator=(basic_string &&other) noexcept {
        if (other.chars == other.local) {
            splice(0, count, other.chars, other.count);
            other.clear();
        } else if (this != &other) {
            release();
            take(other);
        }
        return *this;
    }
    basic_string &operator=(const Char *text) { return splice(0, count, text, length_of(text)); }
    basic_string &operator=(Char c) { return splice(0, count, &c, 1); }
    basic_string &operator=(initializer_list<Char> list) {
        return splice(0, count, list.begin(), list.size());
    }
    template <class View, enable_if_t<__is_same(View, view), int> = 0> basic_string &operator=(View text) {
        return assign(text);
    }
    operator view() const noexcept { return view(chars, count); }

    basic_string &assign(view text) { return splice(0, count, text.data(), text.size()); }
    basic_string &assign(view text, size_t from, size_t n = npos) { return assign(text.substr(from, n)); }
    basic_string &assign(const Char *text, size_t n) { return splice(0, count, text, n); }
    basic_string &assign(size_t n, Char c) { return splice(0, count, n, c); }
    template <class It, class = __ww::category_of<It>> basic_string &assign(It first, It last) {
        return assign(basic_string(first, last));
    }

    iterator begin() noexcept { return iterator(chars); }
    iterator end() noexcept { return iterator(chars + count); }
    const_iterator begin() const noexcept { return const_iterator(chars); }
    const_iterator end() const noexcept { return const_iterator(chars + count); }
    __WW_REVERSIBLE_CONTAINER

    size_t size() const noexcept { return count; }
    size_t length() const noexcept { return count; }
    bool empty() const noexcept { return count == 0; }
    size_t max_size() const noexcept { return (~0ul >> 2) / sizeof(Char); }
    size_t capacity() const noexcept { return chars == local ? local_capacity : allocated; }
    void reserve(size_t wanted) {
        size_t room = capacity();
        if (wanted > room) move_to(wanted < 2 * room ? 2 * room : wanted);
    }
    void shrink_to_fit() {
        if (chars != local && count < allocated) move_to(count);
    }
    void resize(size_t n, Char c = Char()) {
        if (n > count) append(n - count, c);
        else chars[count = n] = Char();
    }
    void clear() noexcept { chars[count = 0] = Char(); }

    Char &operator[](size_t i) {
        if (i > count) __ww::report_index(i, count);
        return chars[i];
    }
    const Char &operator[](size_t i) const {
        if (i > count) __ww::report_index(i, count);
        return chars[i];
    }
    Char &at(size_t i) {
        if (i >= count) __ww::fail_range("basic_string::at: __n", i, " >= this->size()", count);
        return chars[i];
    }
    const Char &at(size_t i) const { return const_cast<basic_string *>(this)->at(i); }
    Char &front() { return chars[0]; }
    const Char &front() const { return chars[0]; }
    Char &back() {
        if (count == 0) __ww::report_empty();
        return chars[count - 1];
    }
    const Char &back() const {
        if (count == 0) __ww::report_empty();
        return chars[count - 1];
    }
    Char *data() noexcept { return chars; }
    const Char *data() const noexcept { return chars; }
    const Char *c_str() const noexcept { return chars; }

    void push_back(Char c) {
        if (count == (chars == local ? local_capacity : allocated)) reserve(count + 1);
        chars[count++] = c;
        chars[count] = Char();
    }
    void pop_back() {
        if (count == 0) return __ww::report_empty();
        chars[--count] = Char();
    }
    basic_string &operator+=(const basic_string &other) { return splice(count, 0, other.chars, other.count); }
    basic_string &operator+=(const Char *text) { return splice(count, 0, text, length_of(text)); }
    basic_string &operator+=(Char c) {
        push_back(c);
        return *this;
    }
    basic_string &operator+=(initializer_list<Char> list) {
        return splice(count, 0, list.begin(), list.size());
    }
    template <class View, enable_if_t<__is_same(View, view), int> = 0> basic_string &operator+=(View text) {
        return append(text);
    }
    basic_string &append(view text) { return splice(count, 0, text.data(), text.size()); }
    basic_string &append(view text, size_t from, size_t n = npos) { return append(text.substr(from, n)); }
    basic_string &append(const Char *text, size_t n) { return splice(count, 0, text, n); }
    basic_string &append(initializer_list<Char> list) { return *this += list; }
    basic_string &append(size_t n, Char c) { return splice(count, 0, n, c); }
    template <class It, class = __ww::category_of<It>> basic_string &append(It first, It last) {
        return *this += basic_string(first, last);
    }

    basic_string &insert(size_t at, view text) { return replace(at, 0, text); }
    basic_string &insert(size_t at, view text, size_t from, size_t n = npos) {
        return replace(at, 0, text.substr(from, n));
    }
    basic_string &insert(size_t at, const Char *text, size_t n) { return replace(at, 0, view(text, n)); }
    basic_string &insert(size_t at, size_t n, Char c) {
        return splice(at, span("basic_string::insert: __pos", at, 0), n, c);
    }
    iterator insert(const_iterator where, Char c) { return insert(where, 1, c); }
    iterator insert(const_iterator where, size_t n, Char c) {
        size_t at = where.at - chars;
        return splice(at, 0, n, c).begin() + at;
    }
    template <class It, class = __ww::category_of<It>>
    iterator insert(const_iterator where, It first, It last) {
        size_t at = where.at - chars;
        return insert(at, basic_string(first, last)).begin() + at;
    }

    basic_string &erase(size_t from = 0, size_t n = npos) {
        open_gap(from, span("basic_string::erase: __pos", from, n), 0);
        return *this;
    }
    iterator erase(const_iterator where) { return iterator(open_gap(where.at - chars, 1, 0)); }
    iterator erase(const_iterator first, const_iterator last) {
        return iterator(open_gap(first.at - chars, last.at - first.at, 0));
    }

    basic_string &replace(size_t from, size_t n, view text) {
        return splice(from, span("basic_string::replace: __pos", from, n), text.data(), text.size());
    }
    basic_string &replace(size_t from, size_t n, view text, size_t text_from, size_t text_n = npos) {
        return replace(from, n, text.substr(text_from, text_n));
    }
    basic_string &replace(size_t from, size_t n, const Char *text, size_t text_n) {
        return replace(from, n, view(text, text_n));
    }
    basic_string &replace(size_t from, size_t n, size_t times, Char c) {
        return splice(from, span("basic_string::replace: __pos", from, n), times, c);
    }
    basic_string &replace(const_iterator first, const_iterator last, view text) {
        return replace(first.at - chars, last.at - first.at, text);
    }
    basic_string &replace(const_iterator first, const_iterator last, size_t times, Char c) {
        return splice(first.at - chars, last.at - first.at, times, c);
    }
    template <class It, class = __ww::category_of<It>>
    basic_string &replace(const_iterator first, const_iterator last, It text, It text_last) {
        return replace(first, last, basic_string(text, text_last));
    }

    void swap(basic_string &other) noexcept {
        basic_string held(std::move(other));
        other.take(*this);
        take(held);
    }
    basic_string substr(size_t from = 0, size_t n = npos) const {
        n = span("basic_string::substr: __pos", from, n);
        return basic_string(chars + from, n);
    }
    size_t copy(Char *to, size_t n, size_t from = 0) const {
        return view(chars, count).copy(to, span("basic_string::copy: __pos", from, n), from);
    }

    int compare(const basic_string &other) const noexcept { return compare(other.chars, other.count); }
    int compare(const Char *text) const { return compare(text, length_of(text)); }
    template <class View, enable_if_t<__is_same(View, view), int> = 0> int compare(View text) const {
        return compare(text.data(), text.size());
    }
    int compare(size_t from, size_t n, view text) const {
        return view(chars, count).compare(from, span("basic_string::compare: __pos", from, n), text);
    }
    int compare(size_t from, size_t n, view text, size_t text_from, size_t text_n = npos) const {
        return compare(from, n, text.substr(text_from, text_n));
    }
    int compare(size_t from, size_t n, const Char *text, size_t text_n) const {
        return compare(from, n, view(text, text_n));
    }

#define __WW_SEARCH(name, origin) \
    size_t name(view text, size_t from = origin) const { return view(chars, count).name(text, from); } \
    size_t name(Char c, size_t from = origin) const { return view(chars, count).name(c, from); } \
    size_t name(const Char *text, size_t from, size_t n) const { return name(view(text, n), from); }
    __WW_SEARCH(find, 0)
    __WW_SEARCH(rfind, npos)
    __WW_SEARCH(find_first_of, 0)
    __WW_SEARCH(find_first_not_of, 0)
    __WW_SEARCH(find_last_of, npos)
    __WW_SEARCH(find_last_not_of, npos)
#undef __WW_SEARCH

  private:
    int compare(const Char *text, size_t n) const {
        size_t shared = count < n ? count : n;
        int order =
            sizeof(Char) == 1 ? ::memcmp(chars, text, shared) : traits_type::compare(chars, text, shared);
        return order ? order : int(count - n);
    }
};

} // namespace std
