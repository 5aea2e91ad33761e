// A unique_ptr is pushed into a vector without std::move.
#include <iostream>
#include <memory>
#include <vector>
struct Node { int v; };
void keep(std::vector<std::unique_ptr<Node>> &all, std::unique_ptr<Node> n) { all.push_back(std::move(n)); }
int main() {
    std::vector<std::unique_ptr<Node>> all;
    auto n = std::make_unique<Node>();
    n->v = 3;
    keep(all, n);
    std::cout << all[0]->v;
}
