// Unknown, repeated and misused names. Each mistake gives one error.
#include <vector>
struct Point { int x, y; };
int total;
float total;
//    ^^^^^ error: conflicting-declaration
void twice() {}
void twice() {}
//   ^^^^^ error: redefinition
int time;
//  ^^^^ error: redefinition
__global__ void fill(int *out) { out[threadIDx.x] = threadIDx.y; }
//                                   ^^^^^^^^^ error: unknown-name
template <class T> T unused(T a) { return a + missing; }
//                                            ^^^^^^^ error: unknown-name
template <class T> void walk() { std::vector<T>::iterator it; }
//                               ^^^^^^^^^^^^^^^^^^^^^^^^ error: missing-typename
int scopes(int n) {
    int n;
//      ^ error: redefinition
    for (int i = 0; i < 3; i++) { int i; }
//                                    ^ error: redefinition
    return i;
//         ^ error: unknown-name
}
int main() {
    Pont p;
//  ^^^^ error: unknown-type
    p.x = p.z + 1;
    Point q;
    q.z = 1;
//    ^ error: unknown-member
    int v = Point;
//          ^^^^^ error: not-a-value
    std::vector *list;
//       ^^^^^^ error: missing-template-arguments
    std::cout << v;
//       ^^^^ error: unknown-name
    later();
//  ^^^^^ error: unknown-name
    goto nowhere;
//  ^^^^^^^^^^^^^ error: unknown-label
}
void later() {}
