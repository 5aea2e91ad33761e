// What the CUDA samples expect for reading, writing and comparing arrays and PGM or PPM images.
#pragma once
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <algorithm>
#include <iostream>
#include <vector>
#include <helper_string.h>

#define MIN(a, b) ((a < b) ? a : b)
#define MAX(a, b) ((a > b) ? a : b)

namespace __ww {
// The next number of an image's header, which may follow a comment.
inline unsigned imageField(FILE *file) {
    unsigned value = 0;
    while (fscanf(file, "%u", &value) != 1 && fgetc(file) == '#') fscanf(file, "%*[^\n]");
    return value;
}

// Calls `use(bytes, pixels, channels)` with the samples of a binary PGM or PPM file.
template <class Use> bool readImage(const char *name, unsigned *width, unsigned *height, Use use) {
    FILE *file = fopen(name, "rb");
    int format = file && fgetc(file) == 'P' ? fgetc(file) : 0;
    bool read = format == '5' || format == '6';
    if (read) {
        *width = imageField(file), *height = imageField(file);
        imageField(file), fgetc(file);
        size_t pixels = (size_t)*width * *height, channels = format == '5' ? 1 : 3;
        unsigned char *bytes = (unsigned char *)calloc(pixels, channels);
        read = fread(bytes, channels, pixels, file) > 0;
        if (read) use(bytes, pixels, channels);
        free(bytes);
    }
    if (file) fclose(file);
    if (!read) fprintf(stderr, "Cannot read %s as a binary PGM or PPM image\n", name);
    return read;
}

template <class Sample> bool writeImage(const char *name, unsigned width, unsigned height, int channels, Sample sample) {
    FILE *file = fopen(name, "wb");
    if (!file) return false;
    fprintf(file, "P%d\n%u\n%u\n255\n", channels == 1 ? 5 : 6, width, height);
    for (size_t at = 0; at < (size_t)width * height * channels; ++at) fputc(sample(at), file);
    return fclose(file) == 0;
}

// A floating-point pixel runs from 0 to 1.
template <class T> constexpr float pixelScale = std::is_floating_point<T>::value ? 255 : 1;

template <class T> int countBeyond(const T *expected, const T *actual, unsigned count, float epsilon, bool inclusive) {
    int wrong = 0;
    for (unsigned at = 0; at < count; ++at) {
        float gap = fabsf((float)expected[at] - (float)actual[at]);
        wrong += !(inclusive ? gap <= epsilon : gap < epsilon);
    }
    return wrong;
}

// `share` is the fraction of the values that may be wrong.
inline bool fewEnough(int wrong, unsigned count, float share) {
    if (share == 0) return wrong == 0;
    if (wrong) printf("%4.2f(%%) of bytes mismatched (count=%d)\n", wrong * 100.f / count, wrong);
    return count * share > wrong;
}
} // namespace __ww

/// Reads a greyscale image, into new memory if `*data` is null. Floating-point pixels run from 0 to 1.
template <class T> bool sdkLoadPGM(const char *name, T **data, unsigned *width, unsigned *height) {
    return __ww::readImage(name, width, height, [=](unsigned char *bytes, size_t pixels, size_t channels) {
        if (!*data) *data = (T *)malloc(sizeof(T) * pixels * channels);
        for (size_t at = 0; at < pixels * channels; ++at) (*data)[at] = bytes[at] / __ww::pixelScale<T>;
    });
}

/// Reads a colour image into new memory, as red, green, blue and a zero for each pixel.
template <class T> bool sdkLoadPPM4(const char *name, T **data, unsigned *width, unsigned *height) {
    return __ww::readImage(name, width, height, [=](unsigned char *bytes, size_t pixels, size_t channels) {
        *data = (T *)calloc(pixels * 4, sizeof(T));
        for (size_t at = 0; at < pixels * 3; ++at) (*data)[at + at / 3] = bytes[channels == 3 ? at : at / 3];
    });
}
inline bool sdkLoadPPM4ub(const char *name, unsigned char **data, unsigned *width, unsigned *height) { return sdkLoadPPM4(name, data, width, height); }
inline bool sdkLoadPPMub(const char *name, unsigned char **data, unsigned *width, unsigned *height) { return sdkLoadPGM(name, data, width, height); }

/// Writes a greyscale image. Floating-point pixels run from 0 to 1.
template <class T> bool sdkSavePGM(const char *name, T *data, unsigned width, unsigned height) {
    return __ww::writeImage(name, width, height, 1, [=](size_t at) { return (int)(data[at] * __ww::pixelScale<T>); });
}

/// Writes a colour image from four bytes a pixel, dropping the fourth.
inline bool sdkSavePPM4ub(const char *name, unsigned char *data, unsigned width, unsigned height) {
    return __ww::writeImage(name, width, height, 3, [=](size_t at) { return data[at + at / 3]; });
}

/// Reads a text file of numbers, into new memory if `*data` is null. Otherwise there must be `*count` of them.
template <class T> bool sdkReadFile(const char *name, T **data, unsigned *count, bool = false) {
    FILE *file = fopen(name, "r");
    if (!file) return printf("Unable to open input file: %s\n", name), false;
    std::vector<T> values;
    for (double value; fscanf(file, "%lf", &value) == 1;) values.push_back((T)value);
    fclose(file);
    if (*data && *count != values.size()) return false;
    if (!*data) *data = (T *)malloc(sizeof(T) * (*count = values.size()));
    std::copy(values.begin(), values.end(), *data);
    return true;
}

/// Writes numbers as text, under a line that holds `epsilon`.
template <class T, class S> bool sdkWriteFile(const char *name, const T *data, unsigned count, S epsilon, bool, bool append = false) {
    std::ofstream file(name, append ? std::ios::app : std::ios::out);
    file << "# " << epsilon << '\n';
    for (unsigned at = 0; at < count; ++at) file << data[at] << ' ';
    return (file << std::endl).good();
}

/// Whether the arrays agree within `epsilon`, apart from the fraction `threshold` of their values.
template <class T, class S> bool compareData(const T *expected, const T *actual, unsigned count, S epsilon, float threshold) {
    return __ww::fewEnough(__ww::countBeyond(expected, actual, count, epsilon, true), count, threshold);
}

/// As `compareData`, with an `epsilon` of at least 0.001.
template <class T, class S> bool compareDataAsFloatThreshold(const T *expected, const T *actual, unsigned count, S epsilon, float threshold) {
    int wrong = __ww::countBeyond(expected, actual, count, fmaxf(epsilon, 1e-3f), false);
    if (threshold == 0 && wrong) printf("total # of errors = %d\n", wrong);
    return __ww::fewEnough(wrong, count, threshold);
}

/// Whether the length of the arrays' difference is under `epsilon` times the length of the first.
inline bool sdkCompareL2fe(const float *expected, const float *actual, unsigned count, float epsilon) {
    float gap = 0, length = 0;
    for (unsigned at = 0; at < count; ++at) {
        gap += (expected[at] - actual[at]) * (expected[at] - actual[at]);
        length += expected[at] * expected[at];
    }
    return length >= 1e-7 && sqrtf(gap) / sqrtf(length) < epsilon;
}

[[ww::unsupported("this helper of the CUDA samples")]] bool sdkReadFileBlocks(...), sdkDumpBin(...), sdkCompareBin2BinUint(...),
    sdkCompareBin2BinFloat(...), sdkComparePPM(...), sdkComparePGM(...);
