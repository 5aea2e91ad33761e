// Primality and hashing with 128-bit products, on both sides.
#include <bits/stdc++.h>
using namespace std;
using u64 = uint64_t; using u128 = __uint128_t; typedef __int128_t i128;
__host__ __device__ u64 mulmod(u64 a, u64 b, u64 m) { return (u128)a * b % m; }
__host__ __device__ bool prime(u64 n) {
    if (n < 2 || n % 6 % 4 != 1) return (n | 1) == 3;
    u64 A[] = {2, 325, 9375}, s = 0, d = n - 1; while (~d & 1) d /= 2, s++;
    for (u64 a : A) { u64 p = 1, b = a % n, i = s; for (u64 e = d; e; e /= 2, b = mulmod(b, b, n)) if (e & 1) p = mulmod(p, b, n); while (p != 1 && p != n - 1 && a % n && i--) p = mulmod(p, p, n); if (p != n - 1 && i != s) return 0; }
    return 1;
}
__global__ void scan(u64 base, unsigned *mask) { unsigned m = __ballot_sync(~0u, prime(base + threadIdx.x)); if (!threadIdx.x) *mask = m; }
ostream &operator<<(ostream &o, i128 x) { if (x < 0) o << '-', x = -x; if (x > 9) o << x / 10; return o << int(x % 10); }
int main() {
    unsigned *d, h; cudaMalloc(&d, 4); scan<<<1, 32>>>(1e18, d); cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost); cudaFree(d);
    cout << bitset<32>(h) << ' ' << prime((1ULL << 61) - 1) << ' ' << -(i128(1) << 100) << '\n';
    long long f = 1, k = 1; while (!__builtin_mul_overflow(f, k + 1, &f)) k++;
    cout << k << ' ' << __builtin_ffsll(1LL << 40) << ' ' << hex << __builtin_bswap64(1) << ' ' << (double)numeric_limits<long long>::max() << '\n';
}
