// Heat diffusion over rows allocated one by one, with sloppy conversions.
#include <stdio.h>
#include <math.h>
#define N 10
#define SQR(x) x*x
#define swap(a,b,T) {T t=a;a=b;b=t;}
float **alloc2d(float **rows) { float **d; for (int i = 0; i < N; i++) { cudaMalloc((void **)(rows + i), N * sizeof(float)); cudaMemset(rows[i], 0., N * sizeof(float)); } cudaMalloc((void ***)&d, N * sizeof(float *)); cudaMemcpy(d, rows, N * sizeof(float *), cudaMemcpyHostToDevice); return d; }
void __global__ heat(float **u, float **v, const double k)
{
    const short i = threadIdx.y, j = threadIdx.x; int unused;
    __shared__ volatile float t[N][N + 1];
    t[i][j] = u[i][j];
    __syncthreads();
    if (0 < i < N - 1 && i && i != N - 1 & j > 0 & j < N - 1) v[i][j] = t[i][j] + k * (t[i - 1][j] + t[i + 1][j] + t[i][j - 1] + t[i][j + 1] - 4 * t[i][j]);
    else v[i][j] = i == 0 ? SQR(j + 1) : 0;;
};
int report(float *row) { float h[N]; cudaMemcpy(h, row, sizeof(h), cudaMemcpyDeviceToHost); for (char j = 0; j < N; j++) printf("%7.3lf", j[h]); printf("\n"); return abs(h[3]); }
int main(int argc, char const *argv[])
{
    float *ru[N], *rv[N], **u = alloc2d(ru), **v = alloc2d(rv);
    dim3 block; block.x = block.y = sqrt(100);
    int steps = {6.0f > 1 ? 6 : 0}; long narrow[] = {steps * 1.5, 'a'};
    for (int s = 0; s < steps; s++) { heat<<<1.0, block>>>(u, v, .25); swap(u, v, float **); }
    int a = report(ru[1]), b = report(ru[2]);
    printf("%i %i %ld %d 100%\n", a, b, narrow[0], sizeof(narrow));
    for (int i = 0; i < N; i++) cudaFree(ru[i]), cudaFree(rv[i]);
    cudaFree(u); cudaFree(v);
}
