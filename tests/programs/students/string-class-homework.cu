// A string class with every operator that the exercise sheet asks for.
// stdin: hello world
#include <iostream>
#include <cstring>
#include <cctype>
#include <stdexcept>
#include <unordered_set>
#include <sstream>
namespace my {
class String {
    char *s; size_t n;
public:
    static const size_t npos = -1;
    String(const char * = "");
    String(size_t k, char c) : s(new char[k + 1]), n(k) { std::memset(s, c, k); s[k] = 0; }
    String(const String &o) : String(o.s) {}
    ~String() { delete[] s; }
    const String &operator=(const String &o) { if (this != &o) { this->~String(); new (this) String(o); } return *this; }
    String &operator+=(const String &o) { char *t = new char[n + o.n + 1]; std::strcat(std::strcpy(t, s), o.s); delete[] s; s = t; n += o.n; return *this; }
    char &operator[](int i) { return const_cast<char &>(static_cast<const String &>(*this)[i]); }
    const char &operator[](int i) const { if (i < 0 || i >= (int)n) throw std::out_of_range(static_cast<std::ostringstream &&>(std::ostringstream() << "index " << i).str()); return s[i]; }
    String operator()(size_t from, size_t k = npos) const { String r(s + from); if (k < r.n) r.s[r.n = k] = 0; return r; }
    bool operator!() const { return !n; }
    explicit operator bool() const { return n; }
    String operator--(int) { String t = *this; s[--n] = 0; return t; }
    String &operator,(char c) { return *this += String(1, c); }
    const char *c_str() const { return s; }
    friend bool operator==(const String &a, const String &b) { return !std::strcmp(a.s, b.s); }
    friend std::istream &operator>>(std::istream &in, String &x) { char b[4]; in.width(sizeof b); if (in >> b) x = b; return in; }
};
String::String(const char *p) : s(std::strcpy(new char[std::strlen(p) + 1], p)), n(std::strlen(p)) {}
const String operator+(String a, const String &b) { return a += b; }
std::ostream &operator<<(std::ostream &o, const String &x) { return o << '"' << x.c_str() << '"'; }
}
namespace std { template <> struct hash<my::String> { size_t operator()(const my::String &s) const { return hash<string>()(s.c_str()); } }; }
int main() {
    using namespace std::rel_ops; my::String a, all; std::unordered_set<my::String> seen;
    while (std::cin >> a) { all = all + "-" + a; seen.insert(a); }
    all[1] = std::toupper(all[1]); (all, '!', '?')--;
    std::cout << all << all(1, 3) << ("hel" == all(1, 3)) << (a != all) << (a && !all) << std::endl;
    for (auto &s : seen) std::cout << s;
    try { all[99]; } catch (std::exception &e) { std::cout << e.what(); }
}
