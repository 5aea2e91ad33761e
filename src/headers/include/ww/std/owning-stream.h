// A stream that holds its own buffer: the base of the string and file streams.
#pragma once
#include <istream>

namespace __ww {

template <class Stream, class Buffer> class owning_stream : public Stream {
  protected:
    Buffer owned;

    owning_stream() { this->init(&owned); }

  public:
    owning_stream(owning_stream &&other) : owning_stream() { *this = std::move(other); }
    owning_stream &operator=(owning_stream &&other) {
        owned.swap(other.owned);
        this->move(other);
        return *this;
    }
    Buffer *rdbuf() const { return const_cast<Buffer *>(&owned); }
};

} // namespace __ww
