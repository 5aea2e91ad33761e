// A PGM image written and read with comments skipped, then thresholded on the device.
#include <stdio.h>
#include <stdlib.h>
#include <errno.h>
#include <malloc.h>
#include <libgen.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/types.h>
#include <fcntl.h>
#include <unistd.h>
typedef struct { int w, h; u_int8_t *px; } Image;
__global__ void threshold(Image im, int limit) { for (int i = threadIdx.x; i < im.w * im.h; i += blockDim.x) im.px[i] = MIN(MAX(im.px[i] - limit, 0) * 4, 255); }
static int number(FILE *f) { int c, v; while (isspace(c = getc(f)) || c == '#') if (c == '#') fscanf(f, "%*[^\n]"); ungetc(c, f); fscanf(f, "%i", &v); return v; }
Image load(char *path) {
    Image im = {0, 0, NULL}; char magic[3]; FILE *f = fopen(path, "rb");
    if (!f) { printf("%s: %m (%d)\n", basename(path), errno == ENOENT); return im; }
    fscanf(f, "%2s", magic); im.w = number(f); im.h = number(f); number(f); fgetc(f);
    im.px = (u_int8_t *)memalign(16, im.w * im.h); fread(im.px, im.w, im.h, f);
    printf("%s %dx%d eof=%d", magic, im.w, im.h, feof(f)); getc(f); printf(" eof=%d\n", !!feof(f)); fclose(f);
    return im;
}
int main() {
    char missing[] = "data/none.pgm", name[FILENAME_MAX]; sprintf(name, "frame_%04d.pgm", 7);
    int fd = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0644); dprintf(fd, "P5\n# made by hand\n%d %d\n255\n", 4, 2);
    FILE *f = fdopen(fd, "w"); for (int i = 0; i < 8; i++) fputc(i * 30 + 5, f); fclose(f);
    load(missing); Image h = load(name), d = h;
    cudaMalloc(&d.px, 8); cudaMemcpy(d.px, h.px, 8, cudaMemcpyHostToDevice); threshold<<<1, 4>>>(d, 100); cudaMemcpy(h.px, d.px, 8, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 8; i++) printf("%4d", h.px[i]);
    free(h.px); cudaFree(d.px);
}
