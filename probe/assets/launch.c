/* Repeats one OpenCL launch, and compares what it writes with what it wrote when it was captured.
 *
 *     cc launch.c -o launch -lOpenCL && ./launch [PLATFORM [DEVICE]]
 *
 * Run it in this folder. It exits with 0 if the bytes are the same, 1 if they differ, and 2 if a call fails. */
#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <stdio.h>
#include <stdlib.h>

static cl_context context;
static cl_command_queue queue;
static cl_kernel kernel;
static cl_int code;
static int differs;

#define CHECK(call) check(call, #call)

static void check(cl_int outcome, const char *call) {
    if (outcome == CL_SUCCESS) return;
    fprintf(stderr, "error %d from %s\n", outcome, call);
    exit(2);
}

static char *load(const char *name, size_t bytes) {
    char *content = calloc(bytes + 1, 1);
    FILE *file = fopen(name, "rb");
    if (!content || !file || fread(content, 1, bytes, file) != bytes) {
        fprintf(stderr, "cannot read %s\n", name);
        exit(2);
    }
    fclose(file);
    return content;
}

void build(cl_device_id device, size_t bytes, const char *options, const char *name) {
    static char log[1 << 16];
    const char *source = load("kernel.cl", bytes);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &code);
    check(code, "clCreateProgramWithSource");
    code = clBuildProgram(program, 1, &device, options, NULL, NULL);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log - 1, log, NULL);
    fputs(log, stderr);
    check(code, "clBuildProgram");
    kernel = clCreateKernel(program, name, &code);
    check(code, "clCreateKernel");
}

cl_mem buffer(cl_mem_flags flags, const char *file, size_t bytes) {
    cl_mem made = clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, bytes, load(file, bytes), &code);
    check(code, "clCreateBuffer");
    return made;
}

cl_mem image(cl_mem_flags flags, const char *file, size_t bytes, cl_image_format format, cl_mem_object_type type,
             const size_t *region) {
    cl_image_desc shape = {type, region[0], region[1], region[2], region[type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2]};
    if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) shape.buffer = buffer(CL_MEM_READ_WRITE, file, bytes);
    cl_mem made = shape.buffer ? clCreateImage(context, flags, &format, &shape, NULL, &code)
                               : clCreateImage(context, flags | CL_MEM_COPY_HOST_PTR, &format, &shape, load(file, bytes), &code);
    check(code, "clCreateImage");
    return made;
}

cl_mem part(cl_mem whole, size_t offset, size_t bytes) {
    cl_buffer_region region = {offset, bytes};
    cl_mem made = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    check(code, "clCreateSubBuffer");
    return made;
}

void pass(cl_uint index, cl_mem memory) { CHECK(clSetKernelArg(kernel, index, sizeof memory, &memory)); }

void pass_sampler(cl_uint index, cl_bool is_normalised, cl_addressing_mode addressing, cl_filter_mode filter) {
    cl_sampler sampler = clCreateSampler(context, is_normalised, addressing, filter, &code);
    check(code, "clCreateSampler");
    CHECK(clSetKernelArg(kernel, index, sizeof sampler, &sampler));
}

/* An image has a region, and a buffer has none. */
void compare(cl_mem memory, const char *file, size_t bytes, const size_t *region) {
    char *expected = load(file, bytes), *got = load(file, bytes);
    size_t origin[3] = {0}, count = 0, first = 0;
    if (region) CHECK(clEnqueueReadImage(queue, memory, CL_TRUE, origin, region, 0, 0, got, 0, NULL, NULL));
    else CHECK(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, bytes, got, 0, NULL, NULL));
    for (size_t at = bytes; at-- > 0;)
        if (got[at] != expected[at]) count++, first = at;
    if (count) printf("%s: %zu of %zu bytes differ, the first at offset %zu\n", file, count, bytes, first);
    else printf("%s: the same\n", file);
    differs |= count > 0;
}

static void launch(cl_device_id device);

int main(int count, char **arguments) {
    cl_platform_id platforms[16] = {0};
    cl_device_id devices[16] = {0};
    char name[256] = "";
    unsigned platform = count > 1 ? atoi(arguments[1]) : 0, device = count > 2 ? atoi(arguments[2]) : 0;
    CHECK(clGetPlatformIDs(16, platforms, NULL));
    check(platform < 16 && platforms[platform] ? 0 : CL_INVALID_PLATFORM, "the choice of a platform");
    CHECK(clGetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, 16, devices, NULL));
    check(device < 16 && devices[device] ? 0 : CL_INVALID_DEVICE, "the choice of a device");
    clGetDeviceInfo(devices[device], CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    printf("On %s\n", name);
    context = clCreateContext(NULL, 1, &devices[device], NULL, NULL, &code);
    check(code, "clCreateContext");
    queue = clCreateCommandQueue(context, devices[device], 0, &code);
    check(code, "clCreateCommandQueue");
    launch(devices[device]);
    return differs;
}
