#include "launches.h"

kernel void overlap(global int *whole, global int *part, global int *again) {
    part[0] = whole[0] + 1;
    whole[1] = again[PART] * 2;
}

kernel void volume(global real *out, local real *tile, global const real *hidden, global int *none, int2 scale) {
    size_t own = get_local_id(0), at = (get_global_id(2) * 8 + get_global_id(1)) * 8 + get_global_id(0);
    tile[own] = hidden[at] + scale.y;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = tile[1 - own] + (none != 0);
}

kernel void resample(read_only image2d_t from, sampler_t sampler, write_only image2d_t to) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at, read_imagef(from, sampler, convert_float2(at) + 0.3f));
}

kernel void queue_up(global int *out) {
    int delay = get_global_id(0);
    for (int turn = 0; turn < 2000; turn++) delay = delay * delay + turn;
    out[1 + atomic_inc(out)] = delay ^ get_global_id(0);
}

kernel void pass_on(global int *out) {
    local int last;
    last = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = last;
}

kernel void count(global int *out) { out[get_global_id(0)] = abs((int)get_global_id(0) - 5); }

kernel void halve(global float *out) { out[get_global_id(0)] = get_global_id(0) * 0.5f; }

kernel void stray(global int *out) { out[(size_t)1 << 44] = 1; }
