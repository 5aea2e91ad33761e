#pragma once
#include <string.h>

namespace __ww {
inline char *dropTrailingSlashes(char *path) {
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/';) path[--end] = 0;
    return path;
}
} // namespace __ww

inline char *basename(char *path) {
    if (!path || !*path) return (char *)".";
    char *slash = strrchr(__ww::dropTrailingSlashes(path), '/');
    return slash && slash[1] ? slash + 1 : path;
}
inline char *dirname(char *path) {
    char *slash = path ? strrchr(__ww::dropTrailingSlashes(path), '/') : nullptr;
    if (!slash) return (char *)".";
    slash[1] = 0;
    return __ww::dropTrailingSlashes(path);
}
