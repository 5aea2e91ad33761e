// Members that are defined or reached from the wrong place, and names that CUDA has taken.
struct Base { static int made(); static const float half = 0.5f; protected: int secret; };
//                                                       ^^^^^^ error: misplaced-initializer
inline static int Base::made() { return 0; }
//     ^^^^^^ error: misplaced-keyword
struct Heir : Base { int peek(Heir &own, Base &other) { return own.secret + other.secret; } };
//                                                                                ^^^^^^ error: inaccessible
int round(double);
//  ^^^^^ error: redefinition
struct float3 { float x, y, z; };
//     ^^^^^^ error: redefinition
