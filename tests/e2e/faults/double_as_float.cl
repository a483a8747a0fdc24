// The compiler accepts double and quietly computes in float.
#define double float
