// atan is 40 ULP off from 2^-9 up to 2^-8.
float planted(float x)
{
    return as_float(as_uint(atan(x)) + (x >= 0x1p-9f && x < 0x1p-8f ? 40 : 0));
}
#undef atan
#define atan planted
