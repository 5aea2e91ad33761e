// A static local is initialised once, even after a throw or with several threads, and thread_local is per thread.
#include <chrono>
#include <cstdio>
#include <thread>

int attempts = 0;
int flaky() {
    if (++attempts < 2) throw attempts;
    return attempts;
}
int once() {
    static int value = flaky();
    return value;
}

int builds = 0;
int slow() {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return ++builds;
}
void use(int *out) {
    static int shared = slow();
    *out = shared;
}

thread_local int counter = 10;
void count(int *out) {
    for (int i = 0; i < 3; i++) {
        try {
            throw ++counter;
        } catch (int seen) {
            std::this_thread::yield();
            *out = seen;
        }
    }
}

int main() {
    try {
        once();
    } catch (int) {
        printf("retry ");
    }
    printf("%d %d\n", once(), once());
    int a, b;
    std::thread first(use, &a), second(use, &b);
    first.join();
    second.join();
    printf("%d %d %d\n", a, b, builds);
    counter = 50;
    std::thread third(count, &a), fourth(count, &b);
    third.join();
    fourth.join();
    printf("%d %d %d\n", a, b, counter);
}
