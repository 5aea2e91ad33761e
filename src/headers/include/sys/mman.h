// A mapping is a block of the heap, into which a file's bytes are copied.
#pragma once
#include <unistd.h>

#define PROT_NONE 0
#define PROT_READ 1
#define PROT_WRITE 2
#define MAP_SHARED 1
#define MAP_PRIVATE 2
#define MAP_ANONYMOUS 0x20
#define MAP_ANON MAP_ANONYMOUS
#define MAP_POPULATE 0x8000
#define MAP_FAILED ((void *)-1)

extern "C" {
void __ww_report_unsupported(const char *what);

inline void *mmap(void *, size_t bytes, int protection, int flags, int descriptor, off_t offset) {
    bool ofFile = !(flags & MAP_ANONYMOUS);
    if (ofFile && flags & MAP_SHARED && protection & PROT_WRITE) __ww_report_unsupported("writing to a file through `mmap`");
    off_t position = ofFile ? lseek(descriptor, 0, SEEK_CUR) : 0;
    void *pages = bytes > 0 && position >= 0 ? aligned_alloc(getpagesize(), bytes) : nullptr;
    if (!pages) return MAP_FAILED;
    memset(pages, 0, bytes);
    if (!ofFile) return pages;
    lseek(descriptor, offset, SEEK_SET);
    read(descriptor, pages, bytes);
    lseek(descriptor, position, SEEK_SET);
    return pages;
}

inline int munmap(void *pages, size_t) {
    free(pages);
    return 0;
}

inline int mlock(const void *, size_t) { return 0; }
inline int munlock(const void *, size_t) { return 0; }
[[ww::unsupported("this POSIX call")]] int mprotect(...), msync(...), madvise(...), shm_open(...), shm_unlink(...);
}
