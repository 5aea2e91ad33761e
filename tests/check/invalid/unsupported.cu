// Valid code that cannot run says so, once.
struct Base { virtual ~Base() {} };
struct Pooled : Base { static void operator delete(void *); };
//                                 ^^^^^^^^^^^^^^^^^^^^^^^ error: unsupported
__global__ void gather(cudaTextureObject_t t) { tex2Dgather<float4>(t, 0.f, 0.f, 0); }
//                                              ^^^^^^^^^^^^^^^^^^^ error: unsupported
