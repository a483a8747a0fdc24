// Builds the source in its first argument, with includes from the folder in its second, and does what the others name.
// Any other name is that of a kernel, which is launched on one buffer.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 1 << 14, PART = 1024 };
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_kernel kernel;
static float numbers[4 * ITEMS];

static void check(cl_int code) {
    if (code == CL_SUCCESS) return;
    fprintf(stderr, "error %d\n", code);
    exit(3);
}

static cl_mem buffer(cl_mem_flags flags, size_t bytes) {
    return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, bytes, numbers, NULL);
}

static void pass(int index, cl_mem memory) { check(clSetKernelArg(kernel, index, sizeof memory, &memory)); }

static void launch(int dimensions, size_t *offset, size_t *global, size_t *local) {
    check(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, NULL, NULL));
    check(clFinish(queue));
}

static void overlap(void) {
    cl_mem whole = buffer(0, 8 * PART);
    pass(0, whole);
    pass(1, clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){4 * PART, 64}, NULL));
    pass(2, whole);
    launch(1, NULL, (size_t[]){1}, NULL);
}

static void volume(void) {
    cl_mem pool = buffer(0, sizeof numbers);
    pass(0, clCreateSubBuffer(pool, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){4 * PART, 2048}, NULL));
    check(clSetKernelArg(kernel, 1, 8, NULL));
    pass(2, buffer(CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 2048));
    pass(3, NULL);
    check(clSetKernelArg(kernel, 4, 8, (int[]){2, 3}));
    launch(3, (size_t[]){2, 1, 3}, (size_t[]){4, 3, 2}, (size_t[]){2, 1, 1});
}

static void resample(void) {
    cl_image_format bytes = {CL_RGBA, CL_UNORM_INT8}, floats = {CL_RGBA, CL_FLOAT};
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 40, 24};
    cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR, NULL);
    pass(0, clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &bytes, &shape, numbers, NULL));
    check(clSetKernelArg(kernel, 1, sizeof sampler, &sampler));
    pass(2, clCreateImage(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, &floats, &shape, numbers, NULL));
    launch(2, NULL, (size_t[]){40, 24}, NULL);
}

static void load_own_binary(void) {
    size_t size;
    check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    const unsigned char *binary = malloc(size);
    check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
    check(clBuildProgram(program, 0, NULL, "", NULL, NULL));
}

int main(int count, char **arguments) {
    static char source[1 << 18], options[4096], log[1 << 16];
    cl_platform_id platform;
    fread(source, 1, sizeof source - 1, fopen(arguments[1], "r"));
    snprintf(options, sizeof options, "-Werror -I %s -D PART=%d", arguments[2], PART);
    for (int at = 1; at < 4 * ITEMS; at++) numbers[at] = 1.0f / at;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = clCreateProgramWithSource(context, 1, &(const char *){source}, NULL, NULL);
    if (clBuildProgram(program, 0, NULL, options, NULL, NULL)) {
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        return fputs(log, stderr), 3;
    }
    cl_mem out = NULL;
    int is_shared = 0;
    for (char **name = arguments + 3; *name; name++) {
        kernel = clCreateKernel(program, *name, NULL);
        if (!strcmp(*name, "binary")) load_own_binary();
        else if (!strcmp(*name, "svm")) is_shared = 1;
        else if (!strcmp(*name, "overlap")) overlap();
        else if (!strcmp(*name, "volume")) volume();
        else if (!strcmp(*name, "resample")) resample();
        else if (!strcmp(*name, "print")) {
            check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof numbers, numbers, 0, NULL, NULL));
            for (int at = 0; at < 4 * ITEMS; at++) printf("%.9g\n", numbers[at]);
        } else {
            if (is_shared) check(clSetKernelArgSVMPointer(kernel, 0, clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof numbers, 0)));
            else pass(0, out = buffer(0, sizeof numbers));
            launch(1, NULL, (size_t[]){ITEMS}, NULL);
        }
    }
}
