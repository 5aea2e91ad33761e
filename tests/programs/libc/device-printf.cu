// Where a kernel's printf and its NaNs differ from the host's. Recorded on an H200.
#include <stdio.h>

__global__ void show(float minusOne, float zero, const char *nothing) {
    printf("%d\n", printf("no arguments\n"));
    printf("%d\n", printf("%d unused\n", 1, 2, 3));
    printf("[%hd] [%ld] [%i]\n", 70000, -1L, 4);
    printf("[%s] [%p] [%a] [%F] [%lf]\n", nothing, nothing, 1.5, 2.5, 3.5);
    printf("[%*d]\n", 5, 42);
    printf("%f %f %f %f %f %f\n", sqrtf(minusOne), logf(minusOne), zero / zero, powf(minusOne, 0.5f), acosf(2 * minusOne), __logf(minusOne));
    double wide = minusOne;
    printf("%f %f %f %f\n", sqrt(wide), log(wide), (double)zero / zero, pow(wide, 0.5));
}

int main() {
    show<<<1, 1>>>(-1, 0, NULL);
    cudaDeviceSynchronize();
}
