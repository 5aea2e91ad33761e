#pragma once

struct utsname {
    char sysname[65], nodename[65], release[65], version[65], machine[65];
};

extern "C" inline int uname(utsname *about) {
    *about = {"Linux", "warpwalk", "6.8.0", "#1", "x86_64"};
    return 0;
}
