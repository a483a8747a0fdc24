// cos never returns.
float planted(float x)
{
    volatile int spinning = 1;
    while (spinning)
        ;
    return x;
}
#undef cos
#define cos planted
