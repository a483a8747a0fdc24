// The last lane of atan is 40 ULP off.
float8 planted(float8 x)
{
    return atan(x) * (float8)(1, 1, 1, 1, 1, 1, 1, 1 + 0x28p-23f);
}
#undef atan
#define atan planted
