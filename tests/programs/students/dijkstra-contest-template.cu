// Dijkstra with a contest template: int is long long, and macros are everywhere.
// stdin: 5 7
// stdin: 1 2 4 1 3 1 3 2 2 2 4 5 3 4 8 4 5 3000000000 2 5 9000000000
#include <bits/stdc++.h>
using namespace std;
#define int long long
#define pb push_back
#define F first
#define S second
#define all(x) (x).begin(), (x).end()
#define rep(i, a, b) for (int i = (a); i < (b); ++i)
#define endl '\n'
typedef pair<int, int> pii;
const int INF = 1e18, MX = 1e3 + 5;
vector<pii> adj[MX];
template <class T> bool ckmin(T &a, const T &b) { return b < a ? a = b, 1 : 0; }
template <class T> ostream &operator<<(ostream &os, const vector<T> &v) { for (auto &x : v) os << x << ' '; return os; }
int32_t main() {
    ios_base::sync_with_stdio(0); cin.tie(0); cout.tie(NULL);
    int n, m; cin >> n >> m;
    while (m--) { int a, b, w; cin >> a >> b >> w; adj[--a].pb({--b, w}); adj[b].emplace_back(a, w); }
    vector<int> d(n, INF), par(n, -1);
    priority_queue<pii, vector<pii>, greater<>> pq;
    pq.push({d[0] = 0, 0});
    while (!pq.empty()) {
        auto [du, u] = pq.top(); pq.pop();
        if (du > d[u]) continue;
        for (auto [v, w] : adj[u]) if (ckmin(d[v], du + w)) par[v] = u, pq.emplace(d[v], v);
    }
    cout << d << endl;
    vector<int> path;
    for (int v = n - 1; ~v; v = par[v]) path.pb(v + 1);
    reverse(all(path));
    cout << path << endl << accumulate(all(d), 0LL) << " " << __gcd(d[1], d[3] + 1) << " " << __builtin_popcountll(d[4]) << " " << __lg(d[4]) << endl;
    rep(i, 0, n) cout << d[i] % 7 << " \n"[i == n - 1];
}
