// What the CUDA samples expect for reading options and finding files.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <fstream>
#include <string>

#define EXIT_WAIVED 2
#define STRCASECMP strcasecmp
#define STRNCASECMP strncasecmp
#define STRCPY(to, room, from) strcpy(to, from)
#define FOPEN(file, name, mode) (file = fopen(name, mode))
#define FOPEN_FAIL(result) (result == NULL)
#define SSCANF sscanf
#define SPRINTF sprintf

/// How many `delimiter`s the text starts with, or 0 if fewer than two characters follow them.
inline int stringRemoveDelimiter(char delimiter, const char *text) {
    const char *rest = text;
    while (*rest == delimiter) ++rest;
    return strlen(rest) < 2 ? 0 : rest - text;
}

namespace __ww {
// What follows the name in the last option that starts with it, whatever its dashes and letter case.
inline const char *afterOption(int argc, const char **argv, const char *name, bool whole = false) {
    size_t length = strlen(name);
    while (--argc > 0) {
        const char *option = argv[argc] + stringRemoveDelimiter('-', argv[argc]);
        if (strncasecmp(option, name, length) == 0 && (!whole || strcspn(option, "=") == length)) return option + length;
    }
    return nullptr;
}

inline const char *optionValue(int argc, const char **argv, const char *name) {
    const char *rest = afterOption(argc, argv, name);
    return !rest ? "" : rest + (*rest == '=');
}
} // namespace __ww

/// Whether the command line has `-name`, `--name` or `--name=value`.
inline bool checkCmdLineFlag(int argc, const char **argv, const char *name) { return __ww::afterOption(argc, argv, name, true); }
/// The number in `--name=value`, or 0 if there is none.
inline int getCmdLineArgumentInt(int argc, const char **argv, const char *name) { return atoi(__ww::optionValue(argc, argv, name)); }
/// The number in `--name=value`, or 0 if there is none.
inline float getCmdLineArgumentFloat(int argc, const char **argv, const char *name) { return atof(__ww::optionValue(argc, argv, name)); }

/// Points `*text` at the value in `--name=value`, and says whether that option was given.
inline bool getCmdLineArgumentString(int argc, const char **argv, const char *name, char **text) {
    const char *rest = __ww::afterOption(argc, argv, name);
    *text = rest ? const_cast<char *>(rest + (*rest != 0)) : nullptr;
    return rest;
}

/// Stores the whole number in `--name=value`, and says whether that option was given.
template <class T> bool getCmdLineArgumentValue(int argc, const char **argv, const char *name, T *value) {
    const char *rest = __ww::afterOption(argc, argv, name);
    if (rest) *value = (T)atoi(rest + (*rest == '='));
    return rest;
}

/// Points `*extension` past the last dot of the name, and gives that position.
inline int getFileExtension(char *name, char **extension) {
    char *dot = strrchr(name, '.');
    *extension = dot && dot != name ? dot + 1 : nullptr;
    return *extension ? *extension - name : 0;
}

/// The path of an input file, for you to `free`, or null if there is no such file.
inline char *sdkFindFilePath(const char *name, const char *) {
    FILE *file = fopen(name, "rb");
    if (!file) {
        printf("\nerror: sdkFindFilePath: file <%s> not found!\n", name);
        return nullptr;
    }
    fclose(file);
    return strcat(strcpy((char *)malloc(strlen(name) + 3), "./"), name);
}
