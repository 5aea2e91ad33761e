// Every generator of the C library, from ordinary and awkward seeds.
#include <stdio.h>

int main() {
    printf("%.17g\n", drand48());
    const unsigned seeds[] = {0, 1, 2024, 2147483647, 2147483648, 4294967295};
    for (unsigned seed : seeds) {
        srand(seed);
        srand48(seed);
        for (int i = 0; i < 100; i++) rand(), drand48(), rand_r(&seed);
        printf("%d", rand());
        printf(" %ld %d %.17g", random(), rand_r(&seed), drand48());
        printf(" %ld", lrand48());
        printf(" %ld\n", mrand48());
    }
    unsigned short state[3] = {1, 2, 3};
    printf("%.17g", erand48(state));
    printf(" %d %d %d\n", state[0], state[1], state[2]);
}
