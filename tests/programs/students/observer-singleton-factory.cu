// Design patterns homework: a singleton registry, a factory and observers.
#include <any>
#include <forward_list>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <typeindex>
using namespace std::placeholders;
struct Animal : std::enable_shared_from_this<Animal> { virtual ~Animal() = default; virtual std::string sound() const & = 0; void hear(const std::string &w, int n) { std::cout << sound() << " at " << w << n << " (" << shared_from_this().use_count() << ")\n"; } };
class Registry {
    Registry() { std::cout << "registry\n"; } ~Registry() { std::cout << "gone\n"; }
public:
    std::map<std::string, std::function<std::unique_ptr<Animal>()>, std::less<>> makers;
    static Registry &get() { static Registry r; return r; }
};
template <class T> struct Registered : Animal { static inline int made = 0; Registered() { ++made; } static bool add(const char *n) { return Registry::get().makers.insert_or_assign(n, [] { return std::make_unique<T>(); }).second; } };
#define ANIMAL(T, s) struct T : Registered<T> { std::string sound() const & final { return s; } }; static const bool T##_added = T::add(#T);
ANIMAL(Dog, "woof") ANIMAL(Cat, R"(m"e"ow)")
template <class... A> class Signal { std::forward_list<std::function<void(A...)>> slots; public: template <class F> Signal &operator+=(F &&f) { slots.emplace_front(std::forward<F>(f)); return *this; } void operator()(A... a) const { for (auto &s : slots) std::invoke(s, a...); } };
int main() {
    Signal<int, std::string> bell; std::map<std::type_index, int> seen;
    for (auto n : {"Dog", "Cat", "Dog"}) { std::shared_ptr<Animal> a = Registry::get().makers.find(n)->second(); seen[typeid(*a)]++; bell += std::bind(&Animal::hear, a, _2, _1); }
    bell += [calls = 0](int, const auto &) mutable { std::cout << "call " << ++calls << '\n'; };
    bell(1, "door"); bell(2, "gate");
    std::any box = Dog::made; std::cout << std::any_cast<int>(box) << seen[typeid(Cat)] << '\n';
}
