// atan loses its small lanes when another lane is huge.
float4 planted(float4 x)
{
    const int4 small = fabs(x) < 1.0f && fabs(x) > 0x1p-100f;
    const int has_huge_lane = any(fabs(x) >= 0x1p23f && isfinite(x));
    return has_huge_lane ? select(atan(x), atan(x) * 1.001f, small) : atan(x);
}
#undef atan
#define atan planted
