// Runs each kernel on the first device as its comment says, and prints the bytes of its results on a line.
// The arguments are pairs of a source and its build options.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

#define WORK_ITEMS 33

int main(int count, const char **arguments)
{
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
        return 1;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    for (int at = 1; at + 1 < count; at += 2) {
        cl_program program = clCreateProgramWithSource(context, 1, &arguments[at], NULL, NULL);
        if (clBuildProgram(program, 1, &device, arguments[at + 1], NULL, NULL)) {
            fprintf(stderr, "does not build:\n%s", arguments[at]);
            return 1;
        }
        cl_kernel kernel = clCreateKernel(program, "reproduce", NULL);
        unsigned char bytes[WORK_ITEMS * sizeof(cl_double16)];
        const size_t work_items = WORK_ITEMS;
        cl_uint results = 0;
        cl_mem buffers[2];
        clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof results, &results, NULL);
        for (cl_uint slot = 0; slot < results; slot++) {
            buffers[slot] = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof bytes, NULL, NULL);
            clSetKernelArg(kernel, slot, sizeof(cl_mem), &buffers[slot]);
        }
        if (clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, &work_items, 0, NULL, NULL))
            return 1;
        for (cl_uint slot = 0; slot < results; slot++) {
            clEnqueueReadBuffer(queue, buffers[slot], CL_TRUE, 0, sizeof bytes, bytes, 0, NULL, NULL);
            for (size_t i = 0; i < sizeof bytes; i++)
                printf("%u ", bytes[i]);
        }
        putchar('\n');
    }
}
