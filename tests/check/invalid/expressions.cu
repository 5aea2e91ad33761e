// Operands and conversions that do not fit.
enum class Colour { Red };
struct Point { int x; };
void change(int &);
void near(long);
void near(float);
int add(int a, int b);
void expressions(const int *fixed, float f, Point p, Point *pointer, void *raw) {
    *fixed = 1;
//  ^^^^^^ error: not-assignable
    f + 1 = 2;
//  ^^^^^ error: not-assignable
    f % 2;
//    ^ error: invalid-operands
    p + p;
//    ^ error: invalid-operands
    p->x;
//   ^^ error: not-a-pointer
    pointer.x;
//         ^ error: not-an-object
    fixed[f];
//        ^ error: not-an-integer
    f[0];
//  ^ error: not-indexable
    f(1);
//  ^ error: not-callable
    int *typed = raw;
//               ^^^ error: cannot-convert
    int *loose = fixed;
//               ^^^^^ error: cannot-convert
    int number = Colour::Red;
//               ^^^^^^^^^^^ error: cannot-convert
    change(1);
//         ^ error: cannot-convert
    near(1);
//  ^^^^ error: ambiguous-call
    add(1);
//  ^^^^^^ error: wrong-argument-count
    add(1, 2, 3);
//            ^ error: wrong-argument-count
    static_cast<float *>(pointer);
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: invalid-cast
    &add(1, 2);
//  ^^^^^^^^^^ error: no-address
    int pair[2] = {1, 2, 3};
//                       ^ error: too-many-initializers
    int whole[] = {1.5};
//                 ^^^ error: narrowing
    int rounded{f};
//              ^ warning: narrowing
    char *text = "read-only";
//               ^^^^^^^^^^^ warning: string-literal-to-mutable
    pair = whole;
//  ^^^^ error: not-assignable
    const int unset;
//            ^^^^^ error: missing-initializer
    constexpr float known = f;
//                          ^ error: not-constant
    if (p) {}
//      ^ error: cannot-convert
}
int main() {}
