// Bad alloc caught.
#include <cstdio>
#include <new>
#include <vector>
#include <iostream>

int main() {
    volatile size_t n = size_t(1) << 50;
    try {
        char *p = new char[n];
        p[0] = 1;
        printf("%p", p);
    } catch (const std::bad_alloc &e) {
        std::cout << e.what() << "\n";
    }
    try {
        std::vector<double> v(n);
        std::cout << v[5];
    } catch (const std::exception &e) {
        std::cout << e.what() << "\n";
    }
    volatile int m = -1;
    try {
        int *p = new int[m];
        printf("%p", p);
    } catch (const std::bad_array_new_length &e) {
        std::cout << e.what() << "\n";
    }
    try {
        std::vector<int> v(m);
    } catch (const std::length_error &e) {
        std::cout << e.what() << "\n";
    }
    char *q = new (std::nothrow) char[n];
    void *r = malloc(n);
    printf("%p %p\n", q, r);
}
