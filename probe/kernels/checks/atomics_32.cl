#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable

__kernel void run(__global const uint *in, __global uint *out)
{
#if defined(CL_VERSION_1_1)
    atomic_add(out, in[0]);
#else
    atom_add(out, in[0]);
#endif
}
