__kernel void run(__global const uint *in, __global uint *out)
{
    const half a = (half)(float)in[0], b = (half)(float)in[1];
    const half result = a * b + a;
    out[get_global_id(0)] = (uint)(float)result;
}
