// What stack, queue and priority_queue share. The standard names the protected member `c`.
#pragma once
#include <utility>

namespace __ww {

template <class Container> class container_adaptor {
  protected:
    Container c;

  public:
    using container_type = Container;
    using value_type = typename Container::value_type;
    using size_type = size_t;
    using reference = typename Container::reference;
    using const_reference = typename Container::const_reference;

    container_adaptor() : c() {}
    explicit container_adaptor(Container items) : c(std::move(items)) {}

    bool empty() const { return c.empty(); }
    size_t size() const { return c.size(); }
    void push(const value_type &value) { c.push_back(value); }
    void push(value_type &&value) { c.push_back(static_cast<value_type &&>(value)); }
    template <class... Args> decltype(auto) emplace(Args &&...args) {
        return c.emplace_back(static_cast<Args &&>(args)...);
    }
    void swap(container_adaptor &other) { c.swap(other.c); }
    bool operator==(const container_adaptor &other) const { return c == other.c; }
    bool operator<(const container_adaptor &other) const { return c < other.c; }
};

__WW_DERIVED_COMPARISONS((class Container), (container_adaptor<Container>))

} // namespace __ww
