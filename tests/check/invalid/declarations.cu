// Members, operators and defaults that are declared wrongly.
struct Vector {
    Vector operator+(Vector a, Vector b);
//         ^^^^^^^^^ error: invalid-operator
    static int size() const;
//             ^^^^ error: invalid-member
    int Vector::length() { return 1; }
//      ^^^^^^^^ error: extra-qualification
    static int count = 1;
//                   ^^^ error: misplaced-initializer
    int items[];
//      ^^^^^ error: incomplete-type
    int last = missing;
//             ^^^^^^^ error: unknown-name
};
int operator+(int, int);
//  ^^^^^^^^^ error: invalid-operator
void early(int a = 1, int b);
//                 ^ error: invalid-default-argument
void twice(int a = 1);
void twice(int a = 1) {}
//                 ^ error: invalid-default-argument
void locals() {
    auto whole = 1, part = 0.5;
//                  ^^^^^^^^^^ error: invalid-auto
    char small = 300;
//               ^^^ warning: truncated-constant
}
