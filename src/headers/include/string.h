#pragma once
#include <stddef.h>

extern "C" {
/// Copies bytes within one side. Between host and device, use `cudaMemcpy`.
__host__ __device__ void *memcpy(void *to, const void *from, size_t bytes);
/// Sets every byte, not every element, to a value.
__host__ __device__ void *memset(void *to, int byte, size_t bytes);
/// Copies bytes between host ranges that may overlap.
void *memmove(void *to, const void *from, size_t bytes);
int memcmp(const void *a, const void *b, size_t bytes);
/// The number of characters before the closing zero. Host only.
size_t strlen(const char *text);
size_t strnlen(const char *text, size_t most);
/// Copies a string with its closing zero. Host only.
char *strcpy(char *to, const char *from);
char *stpcpy(char *to, const char *from);
char *strncpy(char *to, const char *from, size_t bytes);
char *strcat(char *to, const char *from);
char *strncat(char *to, const char *from, size_t most);
/// Zero if two strings are equal, and otherwise a number whose sign gives their order. Host only.
int strcmp(const char *a, const char *b);
int strncmp(const char *a, const char *b, size_t most);
int strcoll(const char *a, const char *b);
int strcasecmp(const char *a, const char *b);
int strncasecmp(const char *a, const char *b, size_t most);
size_t strspn(const char *text, const char *accepted);
size_t strcspn(const char *text, const char *rejected);
char *strtok(char *text, const char *separators);
char *strtok_r(char *text, const char *separators, char **rest);
char *strsep(char **rest, const char *separators);
char *strdup(const char *text);
char *strndup(const char *text, size_t most);
char *strerror(int error);
void bzero(void *to, size_t bytes);
inline int bcmp(const void *a, const void *b, size_t bytes) { return memcmp(a, b, bytes); }
inline void *mempcpy(void *to, const void *from, size_t bytes) { return (char *)memcpy(to, from, bytes) + bytes; }
inline char *strcasestr(const char *text, const char *wanted) {
    for (; strncasecmp(text, wanted, strlen(wanted)) != 0; text++)
        if (!*text) return nullptr;
    return (char *)text;
}
inline void bcopy(const void *from, void *to, size_t bytes) { memmove(to, from, bytes); }
}

// A search gives back a pointer as constant as the one it was given.
[[ww::native("memchr")]] const void *memchr(const void *from, int byte, size_t bytes);
[[ww::native("memchr")]] void *memchr(void *from, int byte, size_t bytes);
[[ww::native("strchr")]] const char *strchr(const char *text, int c);
[[ww::native("strchr")]] char *strchr(char *text, int c);
[[ww::native("strrchr")]] const char *strrchr(const char *text, int c);
[[ww::native("strrchr")]] char *strrchr(char *text, int c);
[[ww::native("strchr")]] const char *index(const char *text, int c);
[[ww::native("strchr")]] char *index(char *text, int c);
[[ww::native("strrchr")]] const char *rindex(const char *text, int c);
[[ww::native("strrchr")]] char *rindex(char *text, int c);
[[ww::native("strstr")]] const char *strstr(const char *text, const char *wanted);
[[ww::native("strstr")]] char *strstr(char *text, const char *wanted);
[[ww::native("strpbrk")]] const char *strpbrk(const char *text, const char *wanted);
[[ww::native("strpbrk")]] char *strpbrk(char *text, const char *wanted);
[[ww::native("__ffs")]] int ffs(int value);
[[ww::unsupported("this C library function")]] void *memmem(...), *memrchr(...), *memccpy(...), *strerror_r(...),
    *strlcpy(...), *strlcat(...), *strxfrm(...);
