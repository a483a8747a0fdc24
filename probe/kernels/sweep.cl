// Applies one function of a batch to consecutive float bit patterns. The host defines BITS and CASES.

// What the last of a function's two results is, if it has two.
#define SECOND_NONE 0
#define SECOND_FLOAT 1

__kernel void run(int selected, int second_kind, uint first, uint count, __global uint *results,
                  __global uint *seconds)
{
    const uint i = get_global_id(0);
    if (i >= count)
        return;
    const float x = as_float(first + i);
    float result = 0, second = 0;
    int integer = 0;
    CASES
    results[i] = as_uint(result);
    if (second_kind != SECOND_NONE)
        seconds[i] = second_kind == SECOND_FLOAT ? as_uint(second) : as_uint(integer);
}
