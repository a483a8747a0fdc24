#include "factor.h"

__kernel void scale(__global double *values)
{
    __local float private_remark[TILE];
    private_remark[get_local_id(0) % TILE] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    values[get_global_id(0)] *= FACTOR * private_remark[0];
}
