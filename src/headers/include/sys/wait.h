#pragma once
#include <signal.h>

[[ww::unsupported("starting another process")]] pid_t wait(int *status), waitpid(pid_t process, int *status, int options);
