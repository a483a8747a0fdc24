// A small OpenCL program that goes wrong in the way that its first argument names.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char *source =
    "kernel void blur(global float *out, float weight) { out[get_global_id(0)] = weight; } // SECRET_SOURCE\n"
    "kernel void spin(volatile global float *out) { while (out[0] >= 0) out[1] += 1; }\n"
    "kernel void stray(global float *out, ulong far) { out[far] = 1; }\n";
static cl_device_id device;
static cl_context context;
static cl_program program;
static cl_mem buffer;
static volatile int was_called_back;

static void check(cl_int code) {
    if (code == CL_SUCCESS) return;
    fprintf(stderr, "error %d\n", code);
    exit(3);
}

static cl_kernel kernel_named(const char *name) {
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    return kernel;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, size_t global, size_t local) {
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, local ? &local : NULL, 0, NULL, NULL);
}

static void *blur_often(void *times) {
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_kernel blur = kernel_named("blur");
    for (long at = 0; at < (intptr_t)times; at++) {
        float weight = 2;
        check(clSetKernelArg(blur, 1, sizeof weight, &weight));
        check(launch(queue, blur, 1 + at % 500, 1));
        if (at % 1000 == 999) check(clFinish(queue));
    }
    check(clFinish(queue));
    return NULL;
}

static void built(cl_program program, void *data) { was_called_back = *(int *)data; }

static void notified(const char *message, const void *details, size_t size, void *data) { puts("told"); }

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
#define IS(name) !strcmp(arguments[1], name)
    cl_platform_id platform;
    cl_int code;
    check(clGetPlatformIDs(1, &platform, NULL));
    // Healthy programs try for a GPU first.
    code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL);
    check(code && !IS("wants-gpu") ? clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) : code);
    context = clCreateContext(NULL, 1, &device, IS("notified") ? notified : NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);

    if (IS("bad-source")) source = "kernel void k(global float *out) { *out = missing; /* SECRET_SOURCE */ }";
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    int answer = 42;
    check(clBuildProgram(program, 0, NULL, "-cl-std=CL1.2 -cl-kernel-arg-info", IS("extras") ? built : NULL, IS("extras") ? &answer : NULL));
    while (IS("extras") && !was_called_back) {}

    if (IS("notified")) clCreateBuffer(context, CL_MEM_READ_WRITE, 0, NULL, NULL);
    cl_ulong bytes = 4096;
    if (IS("large-buffer")) check(clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof bytes, &bytes, NULL));
    buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 2 * bytes, NULL, &code);
    check(code);
    cl_kernel blur = kernel_named("blur");
    float weight = 1.5f, result;
    if (!IS("unset-argument")) check(clSetKernelArg(blur, 1, IS("wrong-size") ? 2 : sizeof weight, &weight));
    if (IS("ignores-errors")) return launch(queue, blur, 1000, 24), 0;
    if (IS("uneven")) check(launch(queue, blur, 1000, 24));
    // And they find the largest work-group by trying.
    if (launch(queue, blur, 1 << 20, IS("unset-argument") ? 1 : 1 << 20)) check(launch(queue, blur, 1000, 8));
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof result, &result, 0, NULL, NULL));

    if (IS("hang") || IS("crash")) {
        cl_kernel bad = kernel_named(IS("hang") ? "spin" : "stray");
        cl_ulong far = 1ull << 60;
        if (IS("crash")) check(clSetKernelArg(bad, 1, sizeof far, &far));
        check(launch(queue, bad, 1, 1));
        check(clFinish(queue));
    }
    if (IS("threads")) {
        pthread_t threads[4];
        for (int at = 0; at < 4; at++) pthread_create(&threads[at], NULL, blur_often, (void *)500);
        for (int at = 0; at < 4; at++) pthread_join(threads[at], NULL);
    }
    if (IS("many")) blur_often((void *)(intptr_t)atol(arguments[2]));
    if (IS("extras")) {
        float *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
        check(clSetKernelArgSVMPointer(blur, 0, shared));
        // A launch that waits for the program must not make the watcher wait for it.
        cl_event gate = clCreateUserEvent(context, NULL);
        size_t one = 1;
        check(clEnqueueNDRangeKernel(queue, blur, 1, NULL, &one, NULL, 1, &gate, NULL));
        check(clSetUserEventStatus(gate, CL_COMPLETE));
        check(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, shared, 64, 0, NULL, NULL));
        printf("%d %g %d\n", was_called_back, *shared, !!clGetExtensionFunctionAddressForPlatform(platform, "clIcdGetPlatformIDsKHR"));
    }
    if (IS("time-calls")) {
        double started = now();
        for (int at = 0; at < 5000000; at++) clSetKernelArg(blur, 1, sizeof weight, &weight);
        result = (now() - started) / 5000000 * 1e9;
    }
    printf("%g\n", result);
}
