// The compiler does not know cos.
#undef cos
#define cos(x) no_such_function
