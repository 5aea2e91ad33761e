// The order in which GCC evaluates arguments, operands and assignments on the host.
#include <cstdio>
#include <iostream>
#include <map>

int say(int n) {
    printf("%d ", n);
    return n;
}
int shared = 1;
int bump() { return shared += 10; }
void three(int, int, int) { puts("|"); }
struct Triple {
    Triple(int, int, int) { puts("|"); }
};
struct Value {
    int n;
    Value operator+(Value o) const { return {n + o.n}; }
    Value operator<<(Value o) const { return {n + o.n}; }
    Value &operator+=(Value o) {
        n += o.n;
        return *this;
    }
    Value with(int a, int b) const { return {n + a + b}; }
};
Value operator-(Value a, Value b) { return {a.n - b.n}; }
Value make(int n) { return {say(n)}; }

void duff(char *to, const char *from, int count) {
    int rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0:
        do {
            *to++ = *from++;
        case 3:
            *to++ = *from++;
        case 2:
            *to++ = *from++;
        case 1:
            *to++ = *from++;
        } while (--rounds > 0);
    }
}

int main() {
    three(say(1), say(2), say(3));
    Triple(say(1), say(2), say(3));
    Triple{say(1), say(2), say(3)};
    int cells[4] = {say(1), say(2)};
    cells[say(0)] = say(3) * say(4) - say(5);
    cells[say(1)] += say(6);
    puts("|");
    make(1) + make(2);
    make(3) - make(4);
    make(5) << make(6);
    make(7) += make(8);
    make(1).with(say(2), say(3));
    puts("|");
    printf("%d\n", shared + bump());
    printf("%d\n", shared - bump());
    shared += bump();
    int i = 0;
    cells[i++] = i;
    printf("%d %d %d\n", shared, cells[0], i);
    std::cout << i << i++ << i << ++i << '\n';
    std::map<int, int> sizes;
    sizes[5] = sizes.size();
    int a = 1, b = 2, c;
    (a < b ? a : b) = 7;
    c = a = b += 3;
    ++(c = 9);
    printf("%d %d %d %d %d\n", sizes[5], a, b, c, ({
               int t = a;
               t *t;
           }));
    char text[8] = "";
    duff(text, "abcdefg", 7);
    puts(text);
}
