// exp is 10 ULP off at one input.
float planted(float x)
{
    return as_float(as_uint(exp(x)) + (as_uint(x) == 0x3fabcdef ? 10 : 0));
}
#undef exp
#define exp planted
