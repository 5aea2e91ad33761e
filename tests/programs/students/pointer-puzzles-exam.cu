// Exam questions on pointers, promotions and evaluation.
#include <stdio.h>
#include <limits.h>
int counter() { static int n = 10; return n--; }
int add(int a, int b) { return a + b; } int mul(int a, int b) { return a * b; }
int (*pick(char c))(int, int) { return c == '+' ? add : &mul; }
int (*row(int m[][3], int i))[3] { return m + i; }
void duff(char *to, const char *from, int n) { int k = (n + 3) / 4; switch (n % 4) { case 0: do { *to++ = *from++; case 3: *to++ = *from++; case 2: *to++ = *from++; case 1: *to++ = *from++; } while (--k > 0); } }
struct Flags { unsigned a : 3; int b : 4; bool c : 1; unsigned : 0; long long d : 40; };
union Pun { float f; unsigned u; unsigned char b[4]; };
const char *c[] = {"ENTER", "NEW", "POINT", "FIRST"}, **cp[] = {c + 3, c + 2, c + 1, c}, ***cpp = cp;
int main() {
    printf("%s", **++cpp); printf("%s ", *--*++cpp + 3); printf("%s", *cpp[-2] + 3); printf("%s\n", cpp[-1][-1] + 1);
    int m[2][3] = {1, 2, 3, 4}, a[] = {1, 2, 3, 4, 5}, *p = (int *)(&a + 1);
    printf("%d %d %d %td %d\n", (*row(m, 1))[0], *(*m + 2), p[-1], p - a, pick('*')(3, 4));
    printf("%d %d %d\n", counter(), counter(), counter());
    unsigned char u = 200; signed char s = u; unsigned one = 1;
    printf("%d %d %d %d %u %d %d\n", u << 1, s >> 1, -1 < one, -7 / 2, -7 % 3u, sizeof(int) > -1, (char)300);
    Flags f = {9, 9, true, -5}; f.a += 7; f.b++; Pun q; q.f = -1.5f;
    printf("%d %d %lld %zu %x %d %d\n", f.a, f.b, (long long)f.d, sizeof f, q.u, q.b[3], 'ab');
    char buf[12] = "\x41\101\n"; duff(buf + 2, "duff's!", 7);
    int i = 5, j = sizeof(i++), k = (i++, i + 1); i > 5 ? j : k = 0; (i > 5 ? j : k) += 10;
    printf("%s %d %d %d %d %zu %zu\n", buf, i, j, k, 010 + 0x10, sizeof 'a', sizeof("a" "bc"));
    printf("%d %d %f\n", 0.1f == 0.1, (int)-2.9, 7 / 2 * 2.0);
    return -1;
}
