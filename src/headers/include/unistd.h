#pragma once
#include <getopt.h>
#include <stdio.h>
#include <time.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define _SC_CLK_TCK 2
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE 30
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84

extern "C" {
int access(const char *path, int mode);
ssize_t read(int descriptor, void *to, size_t bytes);
ssize_t write(int descriptor, const void *from, size_t bytes);
off_t lseek(int descriptor, off_t offset, int origin);
int close(int descriptor);
int isatty(int descriptor);

inline int usleep(useconds_t microseconds) {
    timespec duration = {microseconds / 1000000, microseconds % 1000000 * 1000L};
    return nanosleep(&duration, nullptr);
}
inline unsigned sleep(unsigned seconds) {
    timespec duration = {seconds, 0};
    return nanosleep(&duration, nullptr);
}
inline pid_t getpid() { return 4242; }
inline int getpagesize() { return 4096; }
inline long sysconf(int name) {
    if (name == _SC_NPROCESSORS_CONF || name == _SC_NPROCESSORS_ONLN) return 8;
    return name == _SC_PAGESIZE ? getpagesize() : name == _SC_CLK_TCK ? 100 : -1;
}
inline int gethostname(char *to, size_t room) { return snprintf(to, room, "warpwalk") < (long)room ? 0 : -1; }
}

[[ww::native("remove")]] int unlink(const char *path);
[[noreturn]] [[ww::native("_Exit")]] void _exit(int status);
[[ww::unsupported("starting another process")]] pid_t fork();
[[ww::unsupported("pipes")]] int pipe(int descriptors[2]);
[[ww::unsupported("the working directory")]] char *getcwd(char *to, size_t room);
[[ww::unsupported("the working directory")]] int chdir(const char *path);
[[ww::unsupported("this POSIX call")]] int dup(...), dup2(...), pread(...), pwrite(...), fsync(...), ftruncate(...),
    rmdir(...), getuid(...), getppid(...);
