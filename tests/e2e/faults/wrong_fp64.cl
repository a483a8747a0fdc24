// exp in double is only as good as a float.
double planted(double x)
{
    return exp(x) * (1 + 0x1p-22);
}
#undef exp
#define exp planted
