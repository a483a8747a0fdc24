/* Built-ins that give the same bits on every device, from clscope (MIT licence). */
#if __OPENCL_C_VERSION__ >= 120
#define CLSCOPE_FUNCTION static inline __attribute__((overloadable))
#else
#define CLSCOPE_FUNCTION __attribute__((overloadable))
#endif
#define CLSCOPE_EACH_WIDTH(with, f, T, U) \
    with(f, T##2, U##2, s0, s1) with(f, T##3, U##3, s01, s2) with(f, T##4, U##4, lo, hi) \
    with(f, T##8, U##8, lo, hi) with(f, T##16, U##16, lo, hi)
#define CLSCOPE_ONE(f, V, W, a, b) CLSCOPE_FUNCTION V f(V x) { return (V)(f(x.a), f(x.b)); }
#define CLSCOPE_TWO(f, V, W, a, b) CLSCOPE_FUNCTION V f(V x, W y) { return (V)(f(x.a, y.a), f(x.b, y.b)); }
#define CLSCOPE_THREE(f, V, W, a, b) \
    CLSCOPE_FUNCTION V f(V x, V y, V z) { return (V)(f(x.a, y.a, z.a), f(x.b, y.b, z.b)); }
#define CLSCOPE_VECTORS(with, f, T) CLSCOPE_EACH_WIDTH(with, f, T, T)
#define CLSCOPE_OVER(n) (1 / CLSCOPE_NUMBER(n##.0))
#define CLSCOPE_PI CLSCOPE_NUMBER(3.14159265358979323846)
#define CLSCOPE_LN_2 CLSCOPE_NUMBER(0.69314718055994530942)
#define CLSCOPE_LOG2_E CLSCOPE_NUMBER(1.44269504088896340736)
/* ln 2 in two parts, so that multiples of the first are exact. */
#define CLSCOPE_LN_2_HIGH CLSCOPE_NUMBER(0.693145751953125)
#define CLSCOPE_LN_2_LOW CLSCOPE_NUMBER(1.42860682030941723212e-6)
