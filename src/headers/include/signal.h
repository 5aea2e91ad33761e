#pragma once
#include <unistd.h>

#define SIGHUP 1
#define SIGINT 2
#define SIGQUIT 3
#define SIGILL 4
#define SIGTRAP 5
#define SIGABRT 6
#define SIGFPE 8
#define SIGKILL 9
#define SIGUSR1 10
#define SIGSEGV 11
#define SIGUSR2 12
#define SIGPIPE 13
#define SIGALRM 14
#define SIGTERM 15
#define SIG_DFL ((sighandler_t)0)
#define SIG_IGN ((sighandler_t)1)
#define SIG_ERR ((sighandler_t)-1)

typedef int sig_atomic_t;
typedef void (*sighandler_t)(int);

[[ww::unsupported("signals")]] sighandler_t signal(int number, sighandler_t handler);
[[ww::unsupported("signals")]] int raise(int number), kill(pid_t process, int number);
[[ww::unsupported("signals")]] typedef unsigned long sigset_t;
