// hypot is off by 1 ULP more for each halving of the distance from (3, 5), and within its limit beyond 1/16.
double planted(double x, double y)
{
    const double distance = fabs(fabs(x) - 3) + fabs(fabs(y) - 5);
    return as_double(as_long(hypot(x, y)) + (distance < 2 ? (long)fmin(-log2(distance / 2) * 0.8, 20.0) : 0));
}
#undef hypot
#define hypot planted
