// What lowered code calls for exceptions, run-time types and static storage. The compiler writes the
// descriptors and vtables that are read here: see compiler/lower/type-info.ts and vtables.ts.
#pragma once

namespace std {
class type_info;
}

namespace __ww {
enum class TypeKind { other, record, pointer, nullPointer, voidType };

// A base class, direct or not, and where it lies in a complete object.
struct Subobject {
    const std::type_info *type;
    int offset;
    int isPublic;
};
} // namespace __ww

namespace std {
class type_info {
  public:
    const char *name() const noexcept { return __mangled; }
    bool operator==(const type_info &other) const noexcept { return this == &other; }
    bool operator!=(const type_info &other) const noexcept { return this != &other; }
    bool before(const type_info &other) const noexcept {
        const char *left = __mangled, *right = other.__mangled;
        while (*left && *left == *right) ++left, ++right;
        return *left < *right;
    }
    unsigned long hash_code() const noexcept {
        unsigned long hash = 5381;
        for (const char *next = __mangled; *next; ++next) hash = hash * 33 + *next;
        return hash;
    }
    type_info(const type_info &) = delete;
    type_info &operator=(const type_info &) = delete;

    const char *__mangled;
    const char *__spelled;
    const type_info *__pointee;
    // The class itself comes first.
    const __ww::Subobject *__subobjects;
    int __subobjectCount;
    __ww::TypeKind __kind;
    int __pointeeQualifiers;
};

class exception {
  public:
    exception() noexcept {}
    virtual ~exception() noexcept {}
    virtual const char *what() const noexcept { return "std::exception"; }
};

class bad_alloc : public exception {
  public:
    const char *what() const noexcept override { return "std::bad_alloc"; }
};

class bad_array_new_length : public bad_alloc {
  public:
    const char *what() const noexcept override { return "std::bad_array_new_length"; }
};

class bad_cast : public exception {
  public:
    const char *what() const noexcept override { return "std::bad_cast"; }
};

class bad_typeid : public exception {
  public:
    const char *what() const noexcept override { return "std::bad_typeid"; }
};
} // namespace std

// Unwinds to the nearest handler. The compiler turns a call into the `throw` instruction.
[[noreturn]] [[ww::op("throw")]] void __ww_unwind();
[[ww::op("special.hostThread")]] int __ww_host_thread();
[[ww::op("atomic.compareExchange")]] int __ww_compare_exchange(int *word, int expected, int value);

namespace __ww {
// The exception object follows its record in one allocation.
struct alignas(16) Thrown {
    const std::type_info *type;
    void (*destroy)(void *);
    int references;
};

// One throw of an exception: first on the `flying` list, then on the `handled` list.
struct Flight {
    Thrown *thrown;
    Flight *next;
    // What the handler's parameter binds to.
    void *caught;
    // The value of a caught pointer, after conversion.
    void *pointer;
};

inline thread_local Flight *flying = nullptr;
inline thread_local Flight *handled = nullptr;
inline thread_local int uncaughtCount = 0;
inline void (*terminateHandler)() = nullptr;

inline void retain(Thrown *thrown) { ++thrown->references; }

inline void release(Thrown *thrown) {
    if (--thrown->references > 0) return;
    if (thrown->destroy) thrown->destroy(thrown + 1);
    free(thrown);
}

inline Thrown *currentException() { return handled ? handled->thrown : nullptr; }

inline void launch(Thrown *thrown) {
    Flight *flight = (Flight *)malloc(sizeof(Flight));
    retain(thrown);
    flight->thrown = thrown;
    flight->next = flying;
    flight->caught = thrown + 1;
    flying = flight;
    ++uncaughtCount;
}

[[noreturn]] inline void rethrow(Thrown *thrown) {
    launch(thrown);
    __ww_unwind();
}

// The one public `base` in a complete object of `type`, or null.
inline const Subobject *findBase(const std::type_info *type, const std::type_info *base) {
    const Subobject *found = nullptr;
    for (int i = 0; i < type->__subobjectCount; ++i) {
        if (type->__subobjects[i].type != base) continue;
        if (found) return nullptr;
        found = type->__subobjects + i;
    }
    return found && found->isPublic ? found : nullptr;
}

inline bool catchesPointer(const std::type_info *handler, Flight *flight) {
    const std::type_info *type = flight->thrown->type;
    flight->pointer = nullptr;
    if (type->__kind == TypeKind::nullPointer) return true;
    if (type->__kind != TypeKind::pointer) return false;
    if (type->__pointeeQualifiers & ~handler->__pointeeQualifiers) return false;
    char *pointer = *(char **)(flight->thrown + 1);
    if (handler->__pointee != type->__pointee && handler->__pointee->__kind != TypeKind::voidType) {
        const Subobject *base = findBase(type->__pointee, handler->__pointee);
        if (!base) return false;
        if (pointer) pointer += base->offset;
    }
    flight->pointer = pointer;
    return true;
}

// One other host thread's copy of a `thread_local` variable, which follows this record.
struct alignas(16) ThreadCopy {
    ThreadCopy *next;
    int thread;
};

struct ThreadDestructor {
    ThreadDestructor *next;
    void (*destroy)(void *);
    void *object;
};
inline thread_local ThreadDestructor *threadDestructors = nullptr;

// A host thread other than the first calls this as it ends.
inline void destroyThreadLocals() {
    while (ThreadDestructor *last = threadDestructors) {
        threadDestructors = last->next;
        last->destroy(last->object);
        free(last);
    }
}
} // namespace __ww

extern "C" {
inline void *__ww_allocate_exception(unsigned long bytes) {
    return (__ww::Thrown *)malloc(sizeof(__ww::Thrown) + bytes) + 1;
}

inline void __ww_prepare_throw(void *object, const std::type_info *type, void (*destroy)(void *)) {
    __ww::Thrown *thrown = (__ww::Thrown *)object - 1;
    thrown->type = type;
    thrown->destroy = destroy;
    thrown->references = 0;
    __ww::launch(thrown);
}

// Whether a handler for `handler` takes the exception in flight.
inline bool __ww_catches(const std::type_info *handler) {
    __ww::Flight *flight = __ww::flying;
    if (handler == flight->thrown->type) return true;
    if (handler->__kind == __ww::TypeKind::pointer) {
        if (!__ww::catchesPointer(handler, flight)) return false;
        flight->caught = &flight->pointer;
        return true;
    }
    const __ww::Subobject *base = __ww::findBase(flight->thrown->type, handler);
    if (base) flight->caught = (char *)(flight->thrown + 1) + base->offset;
    return base != nullptr;
}

inline void *__ww_begin_catch() {
    __ww::Flight *flight = __ww::flying;
    __ww::flying = flight->next;
    flight->next = __ww::handled;
    __ww::handled = flight;
    --__ww::uncaughtCount;
    return flight->caught;
}

inline void __ww_end_catch() {
    __ww::Flight *flight = __ww::handled;
    __ww::handled = flight->next;
    __ww::release(flight->thrown);
    free(flight);
}

[[noreturn]] inline void __ww_terminate() {
    if (__ww::flying) __ww_begin_catch();
    if (__ww::terminateHandler) {
        __ww::terminateHandler();
    } else if (__ww::Thrown *thrown = __ww::currentException()) {
        fprintf(stderr, "terminate called after throwing an instance of '%s'\n", thrown->type->__spelled);
        if (const __ww::Subobject *base = __ww::findBase(thrown->type, &typeid(std::exception))) {
            const std::exception *error = (const std::exception *)((char *)(thrown + 1) + base->offset);
            fprintf(stderr, "  what():  %s\n", error->what());
        }
    } else {
        fprintf(stderr, "terminate called without an active exception\n");
    }
    abort();
}

inline void __ww_prepare_rethrow() {
    if (!__ww::handled) __ww_terminate();
    __ww::launch(__ww::handled->thrown);
}

// Linux refuses a request past the machine's memory. runtime/libc/heap.ts has the same figure for `malloc`.
inline void __ww_check_heap_request(unsigned long count, unsigned long each) {
    if (count <= (128ul << 30) / each) return;
    if (each > 1 && count > (~0ul >> 1) / each) throw std::bad_array_new_length();
    throw std::bad_alloc();
}

[[noreturn]] inline void __ww_bad_cast() { throw std::bad_cast(); }

[[noreturn]] inline void __ww_bad_typeid() { throw std::bad_typeid(); }

// A vtable holds, just before its functions, the offset to the complete object and that object's type.
inline void *__ww_dynamic_cast(void *object, const std::type_info *from, const std::type_info *to) {
    const long *vtable = *(const long **)object;
    const std::type_info *whole = ((const std::type_info *const *)vtable)[-1];
    long offset = -vtable[-2];
    char *start = (char *)object - offset;
    for (int i = 0; i < whole->__subobjectCount; ++i) {
        const __ww::Subobject &candidate = whole->__subobjects[i];
        if (candidate.type != to) continue;
        for (int k = 0; k < to->__subobjectCount; ++k) {
            const __ww::Subobject &base = to->__subobjects[k];
            if (base.type == from && base.isPublic && candidate.offset + base.offset == offset) {
                return start + candidate.offset;
            }
        }
    }
    const __ww::Subobject *sibling = __ww::findBase(whole, to);
    return sibling ? start + sibling->offset : nullptr;
}

// Each block starts with a link to the one before, padded to keep the rest aligned.
__host__ __device__ inline void *__ww_alloca(void **list, unsigned long bytes) {
    void **block = (void **)malloc(2 * sizeof(void *) + bytes);
    *block = *list;
    *list = block;
    return block + 2;
}

__host__ __device__ inline void __ww_release_allocas(void **list) {
    while (void *block = *list) {
        *list = *(void **)block;
        free(block);
    }
}

// Gives true to the one thread that has to initialise a static local. Any other waits for it to finish.
inline bool __ww_claim_guard(int *guard) {
    enum { untouched, started, claimed };
    int state;
    do state = __ww_compare_exchange(guard, untouched, claimed);
    while (state == claimed);
    return state == untouched;
}

inline void __ww_thread_atexit(void (*destroy)(void *), void *object) {
    if (__ww_host_thread() == 0) {
        __cxa_atexit(destroy, object);
    } else {
        __ww::ThreadDestructor *entry = (__ww::ThreadDestructor *)malloc(sizeof *entry);
        *entry = {__ww::threadDestructors, destroy, object};
        __ww::threadDestructors = entry;
    }
}

// Host thread 0 uses the variable itself. Each other thread gets a copy of `image` on first use.
inline void *__ww_thread_copy(__ww::ThreadCopy **copies, int thread, const void *image, unsigned long bytes) {
    __ww::ThreadCopy *copy = *copies;
    while (copy && copy->thread != thread) copy = copy->next;
    if (!copy) {
        copy = (__ww::ThreadCopy *)malloc(sizeof(__ww::ThreadCopy) + bytes);
        memcpy(copy + 1, image, bytes);
        copy->thread = thread;
        copy->next = *copies;
        *copies = copy;
    }
    return copy + 1;
}
}

namespace std {
[[noreturn]] inline void terminate() noexcept { __ww_terminate(); }
} // namespace std
