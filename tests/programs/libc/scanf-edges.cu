// scanf's partial matches, widths, sets and end of input, and the strto* family's ends and ranges.
#include <errno.h>
#include <stdio.h>

int main() {
    const char *texts[] = {"", "  ", "x", "-", "+7", "0x1F", "017", "089", "1e3", "1e+", ".5.", ".", "-inf", "Infinity!",
                           "nan", "0x1.8p1", "4294967297", "99999999999999999999", "-1", "1e999", "1e-999", "12,5",
                           "16777217.0000000000000000000000000000000000000000000000000000000000000000001"};
    for (const char *text : texts) {
        int i = -9, usedByInt = -1, usedByFloat = -1;
        float f = -9;
        int ints = sscanf(text, "%i%n", &i, &usedByInt), floats = sscanf(text, "%f%n", &f, &usedByFloat);
        printf("'%s': %d %d %d, %d %.9g %d", text, ints, i, usedByInt, floats, f, usedByFloat);
        char *end;
        errno = 0;
        long l = strtol(text, &end, 0);
        printf(", %ld %d %d", l, (int)(end - text), errno);
        errno = 0;
        unsigned long u = strtoul(text, &end, 16);
        printf(", %lx %d %d", u, (int)(end - text), errno);
        errno = 0;
        double d = strtod(text, &end);
        printf(", %.17g %d %d, %d %.21Lg\n", d, (int)(end - text), errno, atoi(text), strtold(text, NULL));
    }

    char word[16], rest[16], letters[4] = "";
    short small;
    unsigned char tiny;
    long double wide;
    printf("%d", sscanf("abc-]12 tail end", "%[a-c-]%*[]]%hd %2c%[^\n]", word, &small, letters, rest));
    printf(" %s %d %s %s\n", word, small, letters, rest);
    printf("%d", sscanf("12345 50% 0.1", "%2hd%hhu 50%% %Lf", &small, &tiny, &wide));
    printf(" %d %d %.20Lf\n", small, tiny, wide);
    printf("%d %d %d\n", sscanf("1", "%hd %hd", &small, &small), sscanf("1;2", "%hd,%hd", &small, &small), sscanf("", "a"));
}
