// Applies one function of a batch to every input. Compiling dominates on CPUs, so a batch is one kernel.
// The host defines REAL, INTEGER, BITS and CASES.

__kernel void run(int selected, __global const REAL *xs, __global const REAL *ys, __global const REAL *zs,
                  __global const INTEGER *ns, __global REAL *results, __global REAL *seconds,
                  __global INTEGER *integers)
{
    const size_t i = get_global_id(0);
    const REAL x = xs[i], y = ys[i], z = zs[i];
    const INTEGER n = ns[i];
    REAL result = (REAL)(0), second = (REAL)(0);
    INTEGER integer = (INTEGER)(0);
    CASES
    results[i] = result;
    seconds[i] = second;
    integers[i] = integer;
}
