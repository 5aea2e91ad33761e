// Searching, editing and converting strings, with their capacities.
#include <iostream>
#include <string>
#include <string_view>
using namespace std;

// These names are free as long as <algorithm> is not included.
int count, sort, find;

void show(const string &s) { cout << '[' << s << "] " << s.size() << '/' << s.capacity() << '\n'; }

int main() {
    string s = "warp";
    for (count = 0; count < 4; count++) {
        s += s;
        show(s);
    }
    s.erase(6, 52);
    s.insert(2, "--");
    s.replace(0, 1, 3, 'W');
    s.insert(s.begin(), '>');
    show(s);
    s.replace(1, 2, s);
    s.resize(12);
    s.shrink_to_fit();
    show(s);
    s.append(3, '!').append("abcdef", 2).append(string("uvwxyz"), 4, 9);
    show(s);
    string text = "the quick brown fox, the lazy dog";
    show(text);
    cout << text.find("the", 1) << ' ' << text.rfind("the") << ' ' << text.rfind('o', 20) << ' '
         << text.find("") << ' ' << (text.find('!') == string::npos) << ' ' << text.find_first_of("xyz")
         << ' ' << text.find_last_not_of("dog ") << ' ' << text.find_first_not_of('t') << ' '
         << text.find_last_of(' ') << '\n';
    cout << (text.compare(4, 5, "quick") == 0) << (text < "thf") << ("a" < text) << (text != s)
         << string("ab").compare("abcd") << '\n';
    show("<" + text.substr(4, 5) + '|' + to_string(-12) + to_string(1.5f) + to_string(1e70).substr(60) + '>');
    show(string(text.rbegin(), text.rbegin() + 3));
    string moved = std::move(text);
    show(text);
    swap(moved, s);
    show(moved);
    size_t used;
    cout << stoi(" 42abc", &used) << ' ' << used << ' ' << stoul("ff", nullptr, 16) << ' ' << stod("1e-3x")
         << ' ' << stoll("-9000000000") << '\n';
    constexpr string_view label = "block,grid";
    static_assert(label.size() == 10 && label.find(',') == 5);
    string_view rest = label;
    rest.remove_prefix(6);
    s = rest;
    s += label.substr(0, 2);
    cout << rest << ' ' << s << ' ' << (rest == "grid") << (s == rest) << "ab"s.size() << "abc"sv.back()
         << ' ' << hash<string>()("thread block") << '\n';
}
