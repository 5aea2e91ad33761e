// Huffman coding with a heap of pointers and bits packed into bytes.
// stdin: abracadabra alakazam
#include <bits/stdc++.h>
using namespace std;
struct Node { char c; int f; Node *l = 0, *r = 0; Node(char c, int f) : c(c), f(f) {} Node(Node *a, Node *b) : Node('$', a->f + b->f) { l = a; r = b; } ~Node() { delete l; delete r; } };
struct compare { bool operator()(Node *a, Node *b) { return a->f > b->f; } };
unordered_map<char, string> code;
void walk(struct Node *n, string s) { if (!n->l && !n->r) { code[n->c] = s; return; } walk(n->l, s + "0"); walk(n->r, s + '1'); }
int main() {
    string text((istreambuf_iterator<char>(cin)), {}); text.pop_back();
    unordered_map<char, int> f; for (char c : text) ++f[c];
    priority_queue<Node *, vector<Node *>, compare> q;
    for (pair<char, int> p : f) q.push(new Node(p.first, p.second));
    while (q.size() != 1) { auto a = q.top(); q.pop(); auto b = q.top(); q.pop(); q.push(new Node(a, b)); }
    walk(q.top(), "");
    for (auto [c, s] : map<char, string>(code.begin(), code.end())) cout << quoted(string(1, c), '\'') << s << ' ';
    string bits = accumulate(text.begin(), text.end(), string{}, [](string a, char c) { return a += code[c]; });
    size_t n = bits.size(); bits.resize((n + 7) & ~7, '0'); vector<byte> packed;
    for (size_t i = 0; i < bits.size(); i += 8) packed.push_back(byte(bitset<8>(bits, i, 8).to_ulong()));
    cout << '\n' << hex << setfill('0'); for (byte b : packed) cout << setw(2) << to_integer<int>(b); cout << dec << '\n';
    Node *at = q.top();
    for (size_t i = 0; i < n; i++) { at = (packed[i / 8] >> (7 - i % 8) & byte{1}) != byte{} ? at->r : at->l; if (!at->l) cout << at->c, at = q.top(); }
    printf("\n%.2f%% %llu\n", 100.0 * n / (8 * text.length()), stoull(bits.substr(0, 20), nullptr, 2));
    delete q.top();
}
