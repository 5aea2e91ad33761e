#pragma once
#include <stdarg.h>
#include <sys/types.h>

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

// The runtime keeps the stream itself, under this number.
typedef struct _IO_FILE {
    int __descriptor;
} FILE;
typedef long fpos_t;

inline FILE __ww_standard_input = {0}, __ww_standard_output = {1}, __ww_standard_error = {2};
inline FILE *stdin = &__ww_standard_input, *stdout = &__ww_standard_output, *stderr = &__ww_standard_error;

extern "C" {
/// Prints formatted text. A kernel's output is held back until the host next synchronises with the device.
__host__ __device__ int printf(const char *format, ...);
/// Prints formatted text to a file or to `stderr`. Host only.
int fprintf(FILE *stream, const char *format, ...);
/// Formats text into an array, which must have room for it and a closing zero.
int sprintf(char *to, const char *format, ...);
/// Formats at most `room - 1` characters into an array, and gives the length of the whole text.
int snprintf(char *to, size_t room, const char *format, ...);
int dprintf(int descriptor, const char *format, ...);
int asprintf(char **to, const char *format, ...);
int vprintf(const char *format, va_list arguments);
int vfprintf(FILE *stream, const char *format, va_list arguments);
int vsprintf(char *to, const char *format, va_list arguments);
int vsnprintf(char *to, size_t room, const char *format, va_list arguments);
int vdprintf(int descriptor, const char *format, va_list arguments);
int vasprintf(char **to, const char *format, va_list arguments);

/// Reads formatted values from standard input, and gives how many it stored.
int scanf(const char *format, ...);
/// Reads formatted values from a file, and gives how many it stored.
int fscanf(FILE *stream, const char *format, ...);
/// Reads formatted values from a string, and gives how many it stored.
int sscanf(const char *text, const char *format, ...);
int vscanf(const char *format, va_list arguments);
int vfscanf(FILE *stream, const char *format, va_list arguments);
int vsscanf(const char *text, const char *format, va_list arguments);

/// Opens an input file, or makes a file that you can download afterwards. Null if it cannot.
FILE *fopen(const char *path, const char *mode);
FILE *freopen(const char *path, const char *mode, FILE *stream);
FILE *fdopen(int descriptor, const char *mode);
FILE *tmpfile();
/// Closes a file that `fopen` opened.
int fclose(FILE *stream);
/// Writes out what a stream holds back.
int fflush(FILE *stream);
int fileno(FILE *stream);
int remove(const char *path);
int rename(const char *from, const char *to);

int fgetc(FILE *stream);
int getc(FILE *stream);
int getchar();
int ungetc(int c, FILE *stream);
/// Reads one line, with its newline, or `room - 1` characters if it is longer. Null at the end of the file.
char *fgets(char *to, int room, FILE *stream);
ssize_t getline(char **line, size_t *room, FILE *stream);
ssize_t getdelim(char **line, size_t *room, int delimiter, FILE *stream);
int fputc(int c, FILE *stream);
int putc(int c, FILE *stream);
int putchar(int c);
int fputs(const char *text, FILE *stream);
/// Prints a string and a newline.
int puts(const char *text);
/// Reads up to `count` items of `size` bytes, and gives how many it read.
size_t fread(void *to, size_t size, size_t count, FILE *stream);
/// Writes `count` items of `size` bytes, and gives how many it wrote.
size_t fwrite(const void *from, size_t size, size_t count, FILE *stream);

int fseek(FILE *stream, long offset, int origin);
long ftell(FILE *stream);
void rewind(FILE *stream);
int feof(FILE *stream);
int ferror(FILE *stream);
void clearerr(FILE *stream);
void perror(const char *prefix);

inline int fgetpos(FILE *stream, fpos_t *position) { return (*position = ftell(stream)) < 0 ? -1 : 0; }
inline int fsetpos(FILE *stream, const fpos_t *position) { return fseek(stream, *position, SEEK_SET); }
// Streams are never buffered, so that output appears at the step that wrote it.
inline void setbuf(FILE *, char *) {}
inline void setlinebuf(FILE *) {}
inline int setvbuf(FILE *, char *, int, size_t) { return 0; }
}

[[ww::native("fseek")]] int fseeko(FILE *stream, off_t offset, int origin);
[[ww::native("ftell")]] off_t ftello(FILE *stream);
[[ww::native("fopen")]] FILE *fopen64(const char *path, const char *mode);
[[ww::native("getchar")]] int getchar_unlocked();
[[ww::native("getc")]] int getc_unlocked(FILE *stream);
[[ww::native("fread")]] size_t fread_unlocked(void *to, size_t size, size_t count, FILE *stream);
[[ww::native("putchar")]] int putchar_unlocked(int c);
[[ww::native("putc")]] int putc_unlocked(int c, FILE *stream);
[[ww::native("fwrite")]] size_t fwrite_unlocked(const void *from, size_t size, size_t count, FILE *stream);
inline int putw(int word, FILE *stream) { return fwrite(&word, sizeof word, 1, stream) ? 0 : EOF; }
inline int getw(FILE *stream) {
    int word;
    return fread(&word, sizeof word, 1, stream) ? word : EOF;
}
[[ww::unsupported("streams over memory")]] FILE *fmemopen(...), *open_memstream(...);
[[ww::unsupported("starting another process")]] FILE *popen(const char *command, const char *mode);
[[ww::unsupported("starting another process")]] int pclose(FILE *stream);
