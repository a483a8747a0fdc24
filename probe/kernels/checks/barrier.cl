// Reverses the work-group through local memory, which is right only if the barrier holds.
__kernel void run(__global uint *out, __local uchar *shared)
{
    const uint i = get_local_id(0);
    shared[i] = (uchar)i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = shared[get_local_size(0) - 1 - i];
}
