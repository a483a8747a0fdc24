// The linear sampler rounds its weight to 8 bits, as many GPUs do.
float4 planted(__read_only image2d_t image, sampler_t sampler, float2 place)
{
    return read_imagef(image, sampler, rint(place * 256.0f) / 256.0f);
}
#undef read_imagef
#define read_imagef planted
