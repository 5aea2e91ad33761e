// Jumps, switches and returns.
void nothing() { return 1; }
//                      ^ error: unexpected-return-value
int something() { return; }
//                ^^^^^^^ warning: missing-return-value
auto either(bool b) { if (b) return 1; return 2.0; }
//                                     ^^^^^^^^^^^ error: invalid-auto
void jumps(int n, float f, int *pointer) {
    break;
//  ^^^^^^ error: misplaced-statement
    switch (f) {}
//          ^ error: not-an-integer
    switch (n) {
//  ^^^^^^ error: jump-past-initialization
        case 1: break;
        case 1: break;
//           ^ error: duplicate-case
        case n: int late = 0;
//           ^ error: not-constant
        default: break;
    }
    for (int x : pointer) {}
//               ^^^^^^^ error: not-a-range
    auto lambda = [] { return n; };
//                            ^ error: not-captured
    auto frozen = [n] { n = 1; };
//                      ^ error: not-assignable
    goto end;
//  ^^^^^^^^^ error: jump-past-initialization
    int skipped = 1;
end:;
}
int main() {}
