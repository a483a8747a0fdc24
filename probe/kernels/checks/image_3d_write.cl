#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

// One work-item to each pixel of a cube that is four pixels each way.
__kernel void run(__write_only image3d_t image)
{
    const int i = get_global_id(0);
    write_imagef(image, (int4)(i % 4, i / 4 % 4, i / 16, 0), (float4)((float)i));
}
