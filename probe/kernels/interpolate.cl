// What a program would write in place of the linear sampler. The host defines REAL.
__kernel void run(__global const REAL *ends, __global const REAL *weights, __global REAL *results)
{
    const size_t i = get_global_id(0);
    results[i] = ends[0] + (ends[1] - ends[0]) * weights[i];
}
