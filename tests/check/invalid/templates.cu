// Failed deduction, bad arguments, and mistakes that surface in our headers.
#include <algorithm>
template <class T> T larger(T a, T b) { return a > b ? a : b; }
template <int N> struct Tile { static_assert(N % 2 == 0, "even"); };
//                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: static-assertion
template <class T> int first(T box) { return box.front; }
//                                              ^ error: not-an-object
struct Point { int x; };
int main(int count, char **) {
    larger(1, 2.0);
//  ^^^^^^ error: no-matching-function
    Tile<3> odd;
    Tile<count> sized;
//       ^^^^^ error: not-constant
    Tile<int> typed;
//  ^^^^^^^^^ error: invalid-template-argument
    first(1);
    Point points[2];
    std::sort(points, points + 2);
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: invalid-operands
}
