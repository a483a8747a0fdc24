#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

// The sum carries into the upper word.
__kernel void run(__global const uint *in, __global uint *out)
{
    atom_add((__global ulong *)out, (ulong)in[0]);
}
