// exp is 1 ULP off within 2^16 floats of one input, and 1 more for each eighth of that distance.
// So some 2,000 inputs break the limit.
float planted(float x)
{
    const int closeness = (int)clz(abs_diff(as_int(x), 0x40abcdef)) - 13;
    return as_float(as_int(exp(x)) + max(closeness, 0) / 3);
}
#undef exp
#define exp planted
