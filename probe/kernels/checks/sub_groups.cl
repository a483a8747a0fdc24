#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// Gives the largest sub-group size where a reduction is right, and 0 where it is not.
__kernel void run(__global const uint *in, __global uint *out)
{
    const uint sum = sub_group_reduce_add(in[0]);
    out[get_global_id(0)] = sum == in[0] * get_sub_group_size() ? get_max_sub_group_size() : 0;
}
