// GCC's atomic built-ins shared between host threads, and files and fresh pages mapped into memory.
#include <cstdio>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/utsname.h>
#include <thread>
#include <unistd.h>

int main() {
    volatile int lock = 0;
    int guarded = 0;
    unsigned long total = 0;
    auto work = [&] {
        for (int i = 0; i < 20; i++) {
            __sync_fetch_and_add(&total, i);
            while (__sync_lock_test_and_set(&lock, 1)) {}
            guarded++;
            __sync_lock_release(&lock);
        }
    };
    std::thread other(work);
    work();
    other.join();
    int expected = 3;
    bool swapped = __atomic_compare_exchange_n(&guarded, &expected, 0, false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
    printf("%d %d %lu ", swapped, expected, __atomic_sub_fetch(&total, 1, __ATOMIC_SEQ_CST));
    printf("%d\n", __sync_xor_and_fetch(&guarded, 9));

    FILE *file = fopen("mapped.txt", "w");
    fputs("mapped", file);
    fclose(file);
    int descriptor = open("mapped.txt", O_RDONLY);
    char *text = (char *)mmap(nullptr, 7, PROT_READ, MAP_PRIVATE, descriptor, 0);
    int *fresh = (int *)mmap(nullptr, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    utsname about;
    uname(&about);
    printf("%s %d %zu %s\n", text, fresh[2000], (size_t)fresh % 4096, about.sysname);
    printf("%d\n", mmap(nullptr, 4, PROT_READ, MAP_PRIVATE, 99, 0) == MAP_FAILED);
    munmap(text, 7);
    munmap(fresh, 8192);
    close(descriptor);
    remove("mapped.txt");
}
