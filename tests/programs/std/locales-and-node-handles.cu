// A program's own numpunct, node handles, transparent lookup, charconv, and cleanup after a throwing copy.
#include <charconv>
#include <filesystem>
#include <iostream>
#include <locale>
#include <map>
#include <regex>
#include <set>
#include <sstream>
#include <unordered_map>
#include <vector>
using namespace std;

struct Continental : numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    string do_grouping() const override { return "\3"; }
};

struct Fragile {
    int id;
    Fragile(int id) : id(id) {}
    Fragile(const Fragile &other) : id(other.id) {
        if (id == 3) throw id;
    }
    ~Fragile() { cout << '~' << id; }
};

int main() {
    locale::global(locale(""));
    locale continental(cout.getloc(), new Continental);
    locale old = cout.imbue(continental);
    cout << -1234567 << ' ' << 123 << ' ' << fixed << 9876.5 << defaultfloat << toupper('x', old) << '\n';
    cout.imbue(old);
    istringstream in("1.234,5 2.000");
    in.imbue(continental);
    double real;
    int whole;
    in >> real >> whole;
    cout << real << ' ' << whole << '\n';

    map<string, int, less<>> ages{{"ann", 1}, {"bob", 2}};
    auto node = ages.extract("ann");
    node.key() = "cat";
    cout << ages.insert(std::move(node)).inserted << ages.find("cat")->second
         << ages.count(string_view("ann"));
    set<int> a{1, 2}, b{2, 3};
    a.merge(b);
    unordered_map<int, int> table{{1, 5}, {2, 6}};
    cout << a.size() << b.size() << table.extract(2).mapped() << table.size() << '\n';

    char text[8];
    from_chars(text, to_chars(text, text + 8, -255, 16).ptr, whole, 16);
    cout << whole << (to_chars(text, text + 1, 10).ec == errc::value_too_large) << '\n';

    vector<Fragile> items;
    items.reserve(3);
    for (int id : {1, 2, 3}) items.emplace_back(id);
    try {
        auto copy = items;
    } catch (int) {
        cout << " copy ";
    }
    try {
        items.emplace_back(4);
    } catch (int) {
        cout << " grow " << items.size() << ' ';
    }
}
