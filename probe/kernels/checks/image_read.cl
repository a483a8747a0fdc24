__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__kernel void run(__read_only image2d_t image, __global uint *out)
{
    const int i = get_global_id(0);
    out[i] = read_imageui(image, nearest, (int2)(i, 0)).y;
}
