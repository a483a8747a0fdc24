// cos writes to unmapped memory.
float planted(float x)
{
    *(volatile __global float *)(size_t)(8 + (as_uint(x) & 8)) = x;
    return x;
}
#undef cos
#define cos planted
