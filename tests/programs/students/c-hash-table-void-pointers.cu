// A generic hash table in C style, with flexible arrays, unions and callbacks.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <stddef.h>
#define container_of(p, T, m) ((T *)((char *)(p) - offsetof(T, m)))
#define LOG(fmt, args...) printf("[%s:%d] " fmt "\n", __FUNCTION__, __LINE__, ##args)
struct link { struct link *next; };
typedef struct entry { enum { INT, REAL, TEXT } kind; union { int i; double d; struct { short len; char s[6]; }; }; struct link link; char key[]; } entry_t, *entry_p;
static struct { struct link *b[5]; unsigned (*hash)(const char *); } table;
static unsigned djb(const char *s) { unsigned h = 5381; int c; while ((c = *s++)) h = h * 33 + (c | 32); return h; }
entry_p put(const char *key) {
    struct link **p = &table.b[table.hash(key) % 5];
    for (; *p; p = &(*p)->next) if (!strcasecmp(container_of(*p, entry_t, link)->key, key)) return container_of(*p, entry_t, link);
    entry_p e = (entry_p)calloc(1, sizeof(entry_t) + strlen(key) + 1);
    strcpy(e->key, key); *p = &e->link; return e;
}
void each(void f(entry_p, void *), void *ctx) { for (int i = 0; i < 5; i++) for (struct link *l = table.b[i], *n; l && (n = l->next, 1); l = n) f(container_of(l, entry_t, link), ctx); }
void show(entry_p e, void *out) {
    switch (e->key[0]) { case 'a' ... 'm': fputc('<', (FILE *)out); break; default: putc('>', (FILE *)out); }
    e->kind == entry::INT ? printf("%s=%#o\n", e->key, e->i) : e->kind == entry::REAL ? printf("%s=%a\n", e->key, e->d) : printf("%s=%.*s\n", e->key, e->len, e->s);
}
int main() {
    int primes[6] = {[0] = 2, [1] = 3, 5}; table.hash = &djb;
    put("one")->i = 8; put("ONE")->i += primes[2] ?: 1;
    entry_p e = put("half"); e->kind = entry::REAL; e->d = .5;
    e = put("name"); e->kind = entry::TEXT; e->len = snprintf(e->s, sizeof e->s, "%s", "abcdefgh") - 5;
    each(show, stdout); LOG("size %zu", sizeof *e); LOG("bye");
    each([](entry_p e, void *) { free(e); }, NULL);
    return EXIT_SUCCESS;
}
