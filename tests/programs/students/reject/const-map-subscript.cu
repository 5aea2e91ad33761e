// A const member function subscripts a map.
#include <iostream>
#include <map>
#include <string>
class Inventory {
    std::map<std::string, int> stock;
public:
    void add(const std::string &item, int n) { stock[item] += n; }
    int amount(const std::string &item) const {
        if (stock.find(item) == stock.end()) return 0;
        return stock[item];
    }
};
int main() {
    Inventory inv;
    inv.add("bolt", 4);
    std::cout << inv.amount("bolt") << "\n";
}
