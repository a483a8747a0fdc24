// atan loses the sign of zero.
float planted(float x)
{
    return as_uint(x) == 0x80000000 ? 0.0f : atan(x);
}
#undef atan
#define atan planted
