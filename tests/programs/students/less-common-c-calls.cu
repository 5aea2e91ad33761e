// Less common calls of the C library: stack allocation, paths, wide strings and over-aligned objects.
#include <alloca.h>
#include <cuComplex.h>
#include <libgen.h>
#include <stdio.h>
#include <wchar.h>
#include <wctype.h>
struct alignas(256) Page { int first; ~Page() {} };
int onStack(int n) {
    int *rows[3];
    for (int i = 0; i < 3; i++) (rows[i] = (int *)alloca(n * sizeof(int)))[n - 1] = i + 1;
    return rows[0][n - 1] + rows[2][n - 1];
}
int main() {
    const char *paths[] = {"/usr/lib", "/usr/", "usr", "/", "a//b//", ""};
    for (const char *path : paths) {
        char a[16], b[16];
        printf("[%s] [%s]\n", dirname(strcpy(a, path)), basename(strcpy(b, path)));
    }
    wchar_t text[16];
    wcscat(wcscpy(text, L"ab"), L"\u0416c");
    printf("%zu %d %d %td %c %d\n", wcslen(text), wcscmp(text, L"ac") < 0, wcsncmp(text, L"abz", 2), wcschr(text, L'c') - text, towupper(text[0]), iswalpha(text[2]));
    printf("%s %s %d\n", strcasestr("Hello World", "wOR"), rindex("a.b.c", '.'), onStack(5));
    FILE *file = tmpfile();
    putw(1234, file);
    rewind(file);
    printf("%d\n", getw(file));
    fclose(file);
    Page *one = new Page, *many = new Page[2];
    printf("%d %d\n", int((size_t)one % 256), int((size_t)many % 256));
    delete one;
    delete[] many;
    cuComplex z = cuCdivf(make_cuComplex(1, 2), cuConjf(make_cuComplex(3, 4)));
    printf("%.4f %.4f\n", cuCrealf(z), cuCimagf(z));
}
