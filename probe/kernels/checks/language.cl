// Some compilers accept any -cl-std and ignore it. The macro came with OpenCL C 1.2.
__kernel void run(__global const uint *in, __global uint *out)
{
#ifdef __OPENCL_C_VERSION__
    out[get_global_id(0)] = __OPENCL_C_VERSION__;
#else
    out[get_global_id(0)] = 110;
#endif
}
