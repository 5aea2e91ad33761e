// std::shared_ptr and std::weak_ptr.
#pragma once
#include <new>
#include <ww/std/atomic-word.h>
#include <ww/std/unique-ptr.h>

namespace __ww {

struct share_count {
    // The owners together hold one of the watchers' references.
    int owners = 1, watchers = 1;

    virtual ~share_count() {}
    virtual void dispose() = 0;
    void drop_watcher() {
        if (atomic_add(&watchers, -1) == 1) delete this;
    }
    void drop_owner() {
        if (atomic_add(&owners, -1) == 1) {
            dispose();
            drop_watcher();
        }
    }
};

template <class Pointer, class Deleter> struct share_with_deleter : share_count {
    Pointer target;
    Deleter deleter;
    share_with_deleter(Pointer target, Deleter deleter) : target(target), deleter(std::move(deleter)) {}
    void dispose() override { deleter(target); }
};

} // namespace __ww

namespace std {

class bad_weak_ptr : public exception {
  public:
    const char *what() const noexcept override { return "bad_weak_ptr"; }
};

template <class T> class weak_ptr;
template <class T> class enable_shared_from_this;

template <class T> class shared_ptr {
  public:
    using element_type = remove_extent_t<T>;
    using weak_type = weak_ptr<T>;

  private:
    element_type *target = nullptr;
    __ww::share_count *share = nullptr;

    template <class> friend class shared_ptr;
    template <class> friend class weak_ptr;
    template <class U> using if_compatible = enable_if_t<is_convertible_v<U *, T *>, int>;

    template <class U> void introduce(const enable_shared_from_this<U> *object) {
        if (object) object->self = shared_ptr<U>(*this, const_cast<U *>(static_cast<const U *>(object)));
    }
    void introduce(const volatile void *) {}

  public:
    shared_ptr() noexcept {}
    shared_ptr(nullptr_t) noexcept {}
    template <class U>
    explicit shared_ptr(U *object)
        : shared_ptr(object, default_delete<conditional_t<is_array_v<T>, U[], U>>()) {}
    template <class U, class Deleter>
    shared_ptr(U *object, Deleter deleter)
        : target(object), share(new __ww::share_with_deleter<U *, Deleter>(object, std::move(deleter))) {
        introduce(object);
    }
    template <class U>
    shared_ptr(const shared_ptr<U> &owner, element_type *part) noexcept : target(part), share(owner.share) {
        if (share) __ww::atomic_add(&share->owners, 1);
    }
    shared_ptr(const shared_ptr &other) noexcept : shared_ptr(other, other.target) {}
    shared_ptr(shared_ptr &&other) noexcept { swap(other); }
    template <class U, if_compatible<U> = 0>
    shared_ptr(const shared_ptr<U> &other) noexcept : shared_ptr(other, other.target) {}
    template <class U, if_compatible<U> = 0>
    shared_ptr(shared_ptr<U> &&other) noexcept
        : target(std::exchange(other.target, nullptr)), share(std::exchange(other.share, nullptr)) {}
    template <class U, class Deleter, if_compatible<U> = 0> shared_ptr(unique_ptr<U, Deleter> &&other) {
        if (other) reset(other.release(), std::move(other.get_deleter()));
    }
    template <class U> explicit shared_ptr(const weak_ptr<U> &other) : shared_ptr(other.lock()) {
        if (!share) throw bad_weak_ptr();
    }
    ~shared_ptr() {
        if (share) share->drop_owner();
    }

    shared_ptr &operator=(shared_ptr other) noexcept {
        swap(other);
        return *this;
    }
    template <class... Args> void reset(Args... args) { shared_ptr(std::move(args)...).swap(*this); }
    void swap(shared_ptr &other) noexcept {
        std::swap(target, other.target);
        std::swap(share, other.share);
    }

    element_type *get() const noexcept { return target; }
    add_lvalue_reference_t<element_type> operator*() const noexcept { return *target; }
    element_type *operator->() const noexcept { return target; }
    template <class U = T, enable_if_t<is_array_v<U>, int> = 0>
    remove_extent_t<U> &operator[](size_t i) const {
        return target[i];
    }
    explicit operator bool() const noexcept { return target != nullptr; }
    long use_count() const noexcept { return share ? share->owners : 0; }
    bool unique() const noexcept { return use_count() == 1; }
};

template <class T> class weak_ptr {
    remove_extent_t<T> *target = nullptr;
    __ww::share_count *share = nullptr;

    template <class> friend class weak_ptr;
    weak_ptr(remove_extent_t<T> *target, __ww::share_count *share) : target(target), share(share) {
        if (share) __ww::atomic_add(&share->watchers, 1);
    }

  public:
    weak_ptr() noexcept {}
    weak_ptr(const weak_ptr &other) noexcept : weak_ptr(other.target, other.share) {}
    template <class U>
    weak_ptr(const weak_ptr<U> &other) noexcept : weak_ptr(other.lock().get(), other.share) {}
    template <class U> weak_ptr(const shared_ptr<U> &other) noexcept : weak_ptr(other.target, other.share) {}
    ~weak_ptr() {
        if (share) share->drop_watcher();
    }

    weak_ptr &operator=(weak_ptr other) noexcept {
        swap(other);
        return *this;
    }
    void swap(weak_ptr &other) noexcept {
        std::swap(target, other.target);
        std::swap(share, other.share);
    }
    void reset() noexcept { *this = weak_ptr(); }
    long use_count() const noexcept { return share ? share->owners : 0; }
    bool expired() const noexcept { return use_count() == 0; }
    shared_ptr<T> lock() const noexcept {
        shared_ptr<T> owner;
        while (int seen = use_count()) {
            if (__ww::atomic_compare_exchange(&share->owners, seen, seen + 1) != seen) continue;
            owner.target = target;
            owner.share = share;
            break;
        }
        return owner;
    }
};

template <class T> class enable_shared_from_this {
    mutable weak_ptr<T> self;
    template <class> friend class shared_ptr;

  protected:
    enable_shared_from_this() noexcept {}
    enable_shared_from_this(const enable_shared_from_this &) noexcept {}
    enable_shared_from_this &operator=(const enable_shared_from_this &) noexcept { return *this; }

  public:
    shared_ptr<T> shared_from_this() { return shared_ptr<T>(self); }
    shared_ptr<const T> shared_from_this() const { return shared_ptr<const T>(self); }
    weak_ptr<T> weak_from_this() const noexcept { return self; }
};

template <class T, class... Args> shared_ptr<T> make_shared(Args &&...args) {
    return shared_ptr<T>(new T(static_cast<Args &&>(args)...));
}
template <class T, class U> shared_ptr<T> static_pointer_cast(const shared_ptr<U> &from) noexcept {
    return shared_ptr<T>(from, static_cast<T *>(from.get()));
}
template <class T, class U> shared_ptr<T> const_pointer_cast(const shared_ptr<U> &from) noexcept {
    return shared_ptr<T>(from, const_cast<T *>(from.get()));
}
template <class T, class U> shared_ptr<T> reinterpret_pointer_cast(const shared_ptr<U> &from) noexcept {
    return shared_ptr<T>(from, reinterpret_cast<T *>(from.get()));
}
template <class T, class U> shared_ptr<T> dynamic_pointer_cast(const shared_ptr<U> &from) noexcept {
    T *target = dynamic_cast<T *>(from.get());
    return target ? shared_ptr<T>(from, target) : shared_ptr<T>();
}

__WW_POINTER_COMPARISON(shared_ptr, ==)
__WW_POINTER_COMPARISON(shared_ptr, !=)
__WW_POINTER_COMPARISON(shared_ptr, <)

} // namespace std
