// A stream buffer that keeps nothing itself, so that cout and printf, or cin and scanf, stay in step.
#pragma once
#include <streambuf>

namespace __ww {

class stdio_buffer : public std::streambuf {
  protected:
    FILE *&file = __ww_file;
    int last_read = EOF;

    int underflow() override { return file ? ::ungetc(::getc(file), file) : EOF; }
    int uflow() override { return last_read = file ? ::getc(file) : EOF; }
    int pbackfail(int c) override {
        if (c == EOF && file && ::fseek(file, -1, SEEK_CUR) == 0) return underflow();
        if (c == EOF) c = last_read;
        last_read = EOF;
        return file ? ::ungetc(c, file) : EOF;
    }
    int overflow(int c) override { return !file ? EOF : c == EOF ? 0 : ::putc(c, file); }
    long xsgetn(char *to, long n) override { return file ? ::fread(to, 1, n, file) : 0; }
    long xsputn(const char *text, long n) override { return file ? ::fwrite(text, 1, n, file) : 0; }
    int sync() override { return file ? ::fflush(file) : 0; }
    long seekoff(long offset, int from, int) override {
        return file && ::fseek(file, offset, from) == 0 ? ::ftell(file) : -1;
    }

  public:
    explicit stdio_buffer(FILE *opened) { file = opened; }

    FILE *__ww_plain_source() override {
        last_read = EOF;
        return file;
    }
};

} // namespace __ww
