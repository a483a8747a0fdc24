// The host defines ADDEND, and makes it a new number to get past every cache of compiled kernels.
__kernel void run(__global uint *counter)
{
    counter[0] += ADDEND;
}
