// Each work-group reads one block of the buffer, and a launch may pass over the buffer many times.
// The host defines WORDS, a vector of uint, and READS.

__kernel void run(__global WORDS *data, __global uint *sums, uint blocks, int fill)
{
    const size_t lanes = get_local_size(0), block = get_group_id(0) % blocks;
    const size_t first = block * lanes * READS + get_local_id(0);
    if (fill) {
        for (int read = 0; read < READS; read++)
            data[first + read * lanes] = (WORDS)((uint)(first + read * lanes));
        return;
    }
    WORDS sum = (WORDS)(0);
#pragma unroll
    for (int read = 0; read < READS; read++)
        sum += data[first + read * lanes];
    // Every lane counts, so none of the reads can be dropped.
    sums[block * lanes + get_local_id(0)] = all(sum == (WORDS)(sum.s0)) ? sum.s0 : 0;
}
