// Which products nvcc fuses into one rounded multiply-add, shown by the bits that survive.
#include <cstdio>

__global__ void combine(const float *in, float *out) {
    float a = in[0], b = in[1], c = in[2], d = in[3], e = in[4];
    switch (blockIdx.x) {
    case 0:
        out[0] = a * b + c;
        break;
    case 1:
        out[1] = in[5] * in[6] - in[7];
        break;
    case 2:
        out[2] = in[7] - in[6] * in[8];
        break;
    case 3:
        out[3] = in[9] * in[10] + d * e;
        break;
    case 4:
        out[4] = in[11] * in[12] - in[13] * in[14];
        break;
    case 5: {
        float product = in[15] * in[16];
        out[5] = product + c;
        break;
    }
    case 6:
        out[6] = __fmul_rn(in[0], in[17]) + c;
        break;
    case 7: {
        float sum = c;
        sum += in[18] * in[19];
        out[7] = sum;
        break;
    }
    case 8:
        out[8] = -(in[20] * in[21]) + in[7];
        break;
    }
}

int main() {
    const float x = 1.0f + 1.0f / 4096;
    float in[22], out[9], *d_in, *d_out;
    for (float &value : in) value = x;
    in[2] = -1, in[3] = -x, in[7] = 1;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    combine<<<9, 1>>>(d_in, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    for (float value : out) printf("%a\n", value);
    printf("host %a\n", in[0] * in[1] + in[2]);
    cudaFree(d_in);
    cudaFree(d_out);
}
