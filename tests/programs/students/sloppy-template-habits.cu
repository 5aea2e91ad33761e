// Habits that compilers forgive: extra qualifiers, missing returns, shadowed names and odd declarators.
#include <iostream>
#include <vector>
#include <string>
#include <algorithm>
using namespace std;;
typedef struct Node { int data; Node *left, *right; Node(int data) { this->data = data; left = right = 0; } } Node, *Tree;
typedef enum { false_, true_ } boolean;
class Queue { public: int front, rear, size; Node **array; Queue(int size); public: bool empty(void) { return front == rear; }; };
Queue::Queue(int size) : front(0), rear(0), size(size), array(new Node *[size]) {};
Node *insert(Tree &root, int data) { if (root == NULL) return root = new struct Node(data); else if (data < root->data) return insert(root->left, data); else if (data >= root->data) return insert(root->right, data); }
int height(const Node *const n) { return !n ? false : 1 + std::max<long>(height(n->left), height(n->right)); }
long int long static unsigned product = 1;
void destroy(Node *n) { if (n) return destroy(n->left), destroy(n->right), delete n; }
int main() {
    Tree root = nullptr; int(values)[] = {50, 30, 70, 20, 40, 60, 80,};
    for (int i : values) { insert(root, i); { int i = 2; product *= i; } }
    class Queue queue(10); queue.array[queue.rear++] = root; string string; vector<int> vector;
    while (not queue.empty()) { Node *Node = queue.array[queue.front++]; string += to_string(Node->data) += ' '; vector.push_back(Node->data); if (Node->left) queue.array[queue.rear++] = Node->left; if (Node->right) queue.array[queue.rear++] = Node->right; }
    int min = *min_element(vector.begin(), vector.end()), max = vector.size() - 8 > 0, count = ::count(string.begin(), string.end(), '0');
    int j1 = 1, y0 = 2, index = 3, time = 4, final = 5, override = 6;
    cout << string << min << max << count << height(root) << product << j1 + y0 + index + time + final + override << (boolean)1 << 'a' + 1 << char('a' + 1) << "abc" + 1 << endl;
    https://example.org/a-link-pasted-into-the-code
    destroy(root); delete[] queue.array;
    return false;
}
