__constant sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

// The image has two pixels, whose centres are at 0.5 and 1.5.
__kernel void run(__read_only image2d_t image, __global const float *weights, __global float *results)
{
    const size_t i = get_global_id(0);
    results[i] = read_imagef(image, linear, (float2)(0.5f + weights[i], 0.5f)).x;
}
