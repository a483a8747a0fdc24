// Plain integer work in the oldest syntax, so that any failure is the driver's.
__kernel void run(__global const uint *in, __global uint *out)
{
    const uint i = get_global_id(0);
    uint state = in[0] + i;
    for (uint round = 0; round < in[1]; round++)
        state = (state ^ (state >> 15)) * 0x2c1b3c6du + round;
    out[i] = state;
}
