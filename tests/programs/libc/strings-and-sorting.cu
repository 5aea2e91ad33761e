// string.h and ctype.h, and the order in which qsort leaves equal keys.
#include <stdio.h>

struct Entry {
    int key, serial;
};
static int comparisons = 0;

static int byKey(const void *a, const void *b) {
    comparisons++;
    return ((const Entry *)a)->key - ((const Entry *)b)->key;
}

int main() {
    char text[32] = ",one,,two;three,", other[8], *rest;
    for (char *token = strtok(text, ",;"); token; token = strtok(NULL, ",;")) printf("[%s]", token);
    strcpy(text, "a  b c");
    for (char *token = strtok_r(text, " ", &rest); token; token = strtok_r(NULL, " ", &rest)) printf("[%s]", token);
    rest = strcpy(text, "x,,y");
    while (char *token = strsep(&rest, ",")) printf("[%s]", token);
    strncpy(other, "ab", sizeof other);
    strncat(strcat(other, "c"), "defgh", 2);
    printf("\n%s %d %zu\n", other, other[7], strnlen(other, 3));

    char *copy = strdup("mississippi");
    printf("%s %s %s %s %zu %zu %d\n", strchr(copy, 's'), strrchr(copy, 's'), strstr(copy, "sip"), strpbrk(copy, "px"),
           strspn(copy, "ims"), strcspn(copy, "z"), (int)((char *)memchr(copy, 'p', 11) - copy));
    printf("%d %d %d %d %d\n", strcmp(copy, other), strncmp(copy, "mist", 3), strcasecmp(copy, "MISSISSIPPI"),
           strcmp(other, copy), memcmp(copy, "miss", 4));
    copy = (char *)realloc(copy, 64);
    memmove(copy + 2, copy, 12);
    puts(copy);
    free(copy);

    const int characters[] = {'a', 'F', '7', ' ', '\n', '!', 200, EOF};
    for (int c : characters) {
        printf("%d %d %d %d %d %d %d %d %d %d %d %d\n", isalpha(c), isdigit(c), isalnum(c), isspace(c), isupper(c),
               islower(c), ispunct(c), isprint(c), isxdigit(c), iscntrl(c), toupper(c), tolower(c));
    }

    Entry entries[23];
    for (int i = 0; i < 23; i++) entries[i] = {i * 7 % 5, i};
    qsort(entries, 23, sizeof(Entry), byKey);
    for (Entry entry : entries) printf("%d ", entry.serial);
    Entry wanted = {3, 0}, absent = {9, 0};
    printf("\n%d", comparisons);
    printf(" %d %d\n", ((Entry *)bsearch(&wanted, entries, 23, sizeof(Entry), byKey))->serial,
           bsearch(&absent, entries, 23, sizeof(Entry), byKey) == NULL);
}
