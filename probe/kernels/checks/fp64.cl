// 1 + 3 * 2^-52 needs all 53 bits. A compiler that quietly makes double a float gives 0.
__kernel void run(__global const uint *in, __global uint *out)
{
    const double sum = (double)in[0] + (double)in[1] * 0x1p-52f;
    out[get_global_id(0)] = (uint)((sum - (double)in[2]) * 0x1p52f);
}
