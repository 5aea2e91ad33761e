#pragma once
#include <complex>

namespace thrust {

/// Like `std::complex`, and usable in device code.
template <class T> class alignas(2 * sizeof(T)) complex {
    T re, im;

  public:
    using value_type = T;

    complex() = default;
    __host__ __device__ complex(T re, T im = T()) : re(re), im(im) {}
    template <class U>
    __host__ __device__ complex(const complex<U> &other) : re(T(other.real())), im(T(other.imag())) {}
    template <class U> complex(const std::complex<U> &other) : re(T(other.real())), im(T(other.imag())) {}
    operator std::complex<T>() const { return std::complex<T>(re, im); }

    __host__ __device__ T real() const { return re; }
    __host__ __device__ T imag() const { return im; }
    __host__ __device__ void real(T value) { re = value; }
    __host__ __device__ void imag(T value) { im = value; }
    __host__ __device__ complex operator+() const { return *this; }
    __host__ __device__ complex operator-() const { return complex(-re, -im); }
    __host__ __device__ complex &operator+=(const complex &z) { return *this = *this + z; }
    __host__ __device__ complex &operator-=(const complex &z) { return *this = *this - z; }
    __host__ __device__ complex &operator*=(const complex &z) { return *this = *this * z; }
    __host__ __device__ complex &operator/=(const complex &z) { return *this = *this / z; }
    __host__ __device__ complex &operator*=(T x) { return *this = *this * x; }
    __host__ __device__ complex &operator/=(T x) { return *this = *this / x; }

    friend __host__ __device__ complex operator+(const complex &a, const complex &b) {
        return complex(a.re + b.re, a.im + b.im);
    }
    friend __host__ __device__ complex operator-(const complex &a, const complex &b) {
        return complex(a.re - b.re, a.im - b.im);
    }
    friend __host__ __device__ complex operator*(const complex &a, const complex &b) {
        return complex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
    }
    friend __host__ __device__ complex operator*(const complex &a, T x) {
        return complex(a.re * x, a.im * x);
    }
    friend __host__ __device__ complex operator*(T x, const complex &a) { return a * x; }
    friend __host__ __device__ complex operator/(const complex &a, T x) {
        return complex(a.re / x, a.im / x);
    }
    // Scaling first keeps the divisor's norm from overflowing.
    friend __host__ __device__ complex operator/(const complex &a, const complex &b) {
        const T scale = 1 / (std::fabs(b.re) + std::fabs(b.im));
        const complex c = complex(b.re, -b.im) * scale;
        return a * scale * c * (1 / (c.re * c.re + c.im * c.im));
    }
    friend __host__ __device__ bool operator==(const complex &a, const complex &b) {
        return a.re == b.re && a.im == b.im;
    }
    friend __host__ __device__ bool operator!=(const complex &a, const complex &b) { return !(a == b); }
    friend std::ostream &operator<<(std::ostream &stream, const complex &z) {
        return stream << '(' << z.re << ',' << z.im << ')';
    }
};

template <class T> __host__ __device__ T abs(const complex<T> &z) { return std::hypot(z.real(), z.imag()); }
template <class T> __host__ __device__ T arg(const complex<T> &z) { return std::atan2(z.imag(), z.real()); }
template <class T> __host__ __device__ T norm(const complex<T> &z) {
    return z.real() * z.real() + z.imag() * z.imag();
}
template <class T> __host__ __device__ complex<T> conj(const complex<T> &z) {
    return complex<T>(z.real(), -z.imag());
}
template <class T, class U = T> __host__ __device__ auto polar(T length, U angle = U()) {
    return complex<decltype(length * angle)>(length * std::cos(angle), length * std::sin(angle));
}
template <class T> __host__ __device__ complex<T> exp(const complex<T> &z) {
    return thrust::polar(std::exp(z.real()), z.imag());
}
template <class T> __host__ __device__ complex<T> log(const complex<T> &z) {
    return complex<T>(std::log(thrust::abs(z)), thrust::arg(z));
}
template <class T>
__host__ __device__ complex<T> pow(const complex<T> &z,
                                   const typename __ww::identity<complex<T>>::type &exponent) {
    return z == T() ? z : thrust::exp(thrust::log(z) * exponent);
}
template <class T> __host__ __device__ complex<T> sqrt(const complex<T> &z) {
    const T larger = std::sqrt((thrust::abs(z) + std::fabs(z.real())) / 2),
            smaller = larger == 0 ? T(0) : std::fabs(z.imag()) / larger / 2;
    return z.real() < 0 ? complex<T>(smaller, std::copysign(larger, z.imag()))
                        : complex<T>(larger, std::copysign(smaller, z.imag()));
}
template <class T> __host__ __device__ complex<T> sinh(const complex<T> &z) {
    return complex<T>(std::sinh(z.real()) * std::cos(z.imag()), std::cosh(z.real()) * std::sin(z.imag()));
}
template <class T> __host__ __device__ complex<T> cosh(const complex<T> &z) {
    return complex<T>(std::cosh(z.real()) * std::cos(z.imag()), std::sinh(z.real()) * std::sin(z.imag()));
}
template <class T> __host__ __device__ complex<T> sin(const complex<T> &z) {
    return thrust::sinh(complex<T>(-z.imag(), z.real())) * complex<T>(0, -1);
}
template <class T> __host__ __device__ complex<T> cos(const complex<T> &z) {
    return thrust::cosh(complex<T>(-z.imag(), z.real()));
}

} // namespace thrust
