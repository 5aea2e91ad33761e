// Habits from other languages, and a template parameter declared twice.
struct Java { void Java() {} };
//                 ^^^^ error: invalid-member
struct Named { Named() {} int Named; };
//                            ^^^^^ error: invalid-member
struct Chained { Chained() {} Chained(int) { Chained::Chained(); } };
//                                           ^^^^^^^^^^^^^^^^ error: invalid-constructor-call
template <class T> struct Box { template <class T> friend void open(Box<T>); };
//                                              ^ error: redefinition
struct Counter { static __device__ int count; };
//                                     ^^^^^ error: invalid-member
