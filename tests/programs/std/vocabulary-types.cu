// tuple, optional, variant, any, function, bind and the smart pointers.
#include <any>
#include <functional>
#include <iostream>
#include <memory>
#include <optional>
#include <tuple>
#include <variant>
using namespace std;

struct Shape {
    virtual ~Shape() { cout << "~"; }
    virtual int sides() const { return 0; }
};
struct Square : Shape, enable_shared_from_this<Square> {
    int size = 3;
    int sides() const override { return 4; }
    int scaled(int by) { return size * by; }
};
int subtract(int a, int b) { return a - b; }
template <class... Fs> struct Overloaded : Fs... {
    using Fs::operator()...;
};
template <class... Fs> Overloaded(Fs...) -> Overloaded<Fs...>;

int main() {
    tuple<int, string, double> record{1, "one", 1.5};
    auto [id, name, weight] = record;
    tie(id, ignore) = make_pair(7, 'x');
    auto joined = tuple_cat(record, make_tuple(ref(id)), pair(2, 3));
    get<3>(joined)++;
    cout << id << get<string>(record)
         << tuple_size_v<decltype(joined)> << (record < make_tuple(1, "two", 0.0))
         << apply(subtract, tuple(9, 4)) << '\n';

    optional<string> maybe;
    cout << maybe.value_or("none") << (maybe == nullopt);
    maybe = "some";
    auto other = maybe;
    maybe = nullopt;
    constexpr optional<int> fixed = 4;
    static_assert(*fixed == 4);
    cout << other->size() << bool(maybe) << (fixed > 3) << (maybe < other) << '\n';

    vector<variant<int, double, string>> values{1, 2.5f, "three"};
    for (auto &value : values)
        visit(Overloaded{[](const string &s) { cout << s.size(); }, [](auto x) { cout << x * 2; }}, value);
    values[0] = values[2];
    any anything = 5;
    anything = string("any");
    cout << values[0].index() << holds_alternative<double>(values[1]) << !get_if<int>(&values[1])
         << (values[0] == values[2]) << any_cast<string &>(anything) << '\n';

    function<int(int)> factorial = [&](int n) { return n ? n * factorial(n - 1) : 1; };
    function<int(int, int)> flipped = bind(subtract, placeholders::_2, placeholders::_1);
    Square square;
    function<int(Square &, int)> method = &Square::scaled;
    cout << factorial(5) << flipped(1, 10) << method(square, 2) << bind(&Square::scaled, &square, 5)()
         << invoke(&Square::size, ref(square)) << mem_fn(&Shape::sides)(square) << not_fn(subtract)(1, 1)
         << '\n';

    unique_ptr<Shape> shape = make_unique<Square>();
    auto row = make_unique<int[]>(3);
    unique_ptr<int, void (*)(void *)> raw((int *)malloc(4), free);
    shape = make_unique<Square>();
    cout << shape->sides() << row[2] << (shape != nullptr) << sizeof shape;
    weak_ptr<Shape> watcher;
    {
        shared_ptr<Shape> owner = make_shared<Square>();
        watcher = owner;
        auto again = dynamic_pointer_cast<Square>(owner)->shared_from_this();
        cout << owner.use_count() << watcher.lock()->sides() << (again == owner);
    }
    cout << watcher.expired() << '\n';
}
