// What the library throws, and what each exception says.
#include <any>
#include <array>
#include <bitset>
#include <deque>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <optional>
#include <unordered_map>
#include <variant>
#include <vector>

template <class F> void attempt(F f) {
    try {
        f();
        std::cout << "nothing\n";
    } catch (const std::out_of_range &e) {
        std::cout << "range: " << e.what() << '\n';
    } catch (const std::logic_error &e) {
        std::cout << "logic: " << e.what() << '\n';
    } catch (const std::exception &e) {
        std::cout << "other: " << e.what() << '\n';
    }
}

int main() {
    int negative = -1;
    std::string s = "abc";
    attempt([] { std::vector<int>(3).at(3); });
    attempt([] { std::vector<bool>(3).at(4); });
    attempt([&] { std::vector<int> v(negative); });
    attempt([&] { std::vector<int>().resize(negative); });
    attempt([&] { std::vector<int>().reserve(negative); });
    attempt([] { std::array<int, 2>().at(2); });
    attempt([] { std::deque<int>(1).at(5); });
    attempt([] { std::map<int, int>().at(1); });
    attempt([] { std::unordered_map<int, int>().at(1); });
    attempt([&] { s.at(3); });
    attempt([&] { s.substr(4); });
    attempt([&] { s.erase(4); });
    attempt([&] { s.insert(4, "x"); });
    attempt([&] { s.replace(4, 1, "x"); });
    attempt([&] { std::string(negative, 'x'); });
    attempt([] {
        const char *none = nullptr;
        std::string text(none);
    });
    attempt([] { std::string_view("a").substr(2); });
    attempt([] { std::stoi("x"); });
    attempt([] { std::stoi("3000000000"); });
    attempt([] { std::stof("1e99"); });
    attempt([] { std::bitset<4>().test(4); });
    attempt([] { std::bitset<4>("12"); });
    attempt([] { std::optional<int>().value(); });
    attempt([] { std::function<void()>()(); });
    attempt([] { std::get<1>(std::variant<int, float>(1)); });
    attempt([] { std::any_cast<float>(std::any(1)); });
    attempt([] {
        std::ifstream in;
        in.exceptions(std::ios::failbit);
        in.open("no-such-file");
    });
}
