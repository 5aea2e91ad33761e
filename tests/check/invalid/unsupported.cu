// Valid code that cannot run says so, once.
struct Base { virtual ~Base() {} };
struct Pooled : Base { static void operator delete(void *); };
//                                 ^^^^^^^^^^^^^^^^^^^^^^^ error: unsupported
