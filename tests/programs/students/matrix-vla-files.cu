// An assignment that passes matrices through text files and variable-length arrays.
// args: 3 4 out.txt
#include <iostream>
#include <fstream>
#include <sys/time.h>
#include <cuda.h>
using namespace std;
ofstream outfile;
__global__ void transposeAdd(long int *a, long int *b, int m, int n) {
    extern __shared__ long int tile[];
    unsigned id = threadIdx.y * n + threadIdx.x;
    tile[id] = a[id];
    __syncthreads();
    b[id] = tile[id % m * n + id / m] + max(threadIdx.x, 1) + min(a[id], 5L);
}
int main(int argc, char **argv) {
    if (argc < 4) { cerr << "usage: " << argv[0] << endl; return EXIT_FAILURE; }
    int m = atoi(argv[1]), n = stoi(argv[2]);
    long a[m][n], b[n][m], *da, *db;
    for (int i = 0; i < m; i++) for (int j = 0; j < n; j++) a[i][j] = rand() % 100 - 30;
    cudaMalloc(&da, sizeof(a)); cudaMalloc(&db, sizeof(b));
    cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
    struct timeval t1, t2; gettimeofday(&t1, NULL);
    transposeAdd<<<dim3(1), dim3(n, m, 1), m * n * sizeof(long)>>>(da, db, m, n);
    cudaDeviceSynchronize(); gettimeofday(&t2, 0);
    cudaMemcpy(&b[0][0], db, sizeof b, cudaMemcpyDeviceToHost);
    outfile.open(argv[3], ios::out | ios::trunc);
    for (int i = 0; i < n; i++) { for (int j = 0; j < m; j++) outfile << b[i][j] << "\t"; outfile << "\n"; }
    outfile.close();
    ifstream in(argv[3]);
    cout << in.rdbuf(); in.clear(); in.seekg(0, ios::beg);
    long x, sum = 0, reads = 0;
    while (!in.eof()) { in >> x; sum += x; reads++; }
    cout << sum << " " << reads << " " << sizeof b[0] << endl;
    cudaFree(da); cudaFree(db);
}
