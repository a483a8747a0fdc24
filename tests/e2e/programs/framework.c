// Stands in for Apple's framework: it exports only what OpenCL 1.2 has, and knows no drivers, variables or loader name.
// Each function jumps to PoCL's, through the system's loader.
#include <dlfcn.h>

#define EACH(F)                                                                                                       \
    F(clGetPlatformIDs) F(clGetPlatformInfo) F(clGetDeviceIDs) F(clGetDeviceInfo) F(clCreateContext)                  \
    F(clCreateContextFromType) F(clReleaseContext) F(clGetContextInfo) F(clCreateCommandQueue)                        \
    F(clReleaseCommandQueue) F(clCreateBuffer) F(clCreateSubBuffer) F(clCreateImage) F(clCreateImage2D)               \
    F(clCreateImage3D) F(clReleaseMemObject) F(clGetSupportedImageFormats) F(clGetImageInfo) F(clCreateSampler)       \
    F(clReleaseSampler) F(clCreateProgramWithSource) F(clBuildProgram) F(clGetProgramBuildInfo) F(clCreateKernel)     \
    F(clCreateKernelsInProgram) F(clSetKernelArg) F(clGetKernelInfo) F(clGetKernelArgInfo)                            \
    F(clGetKernelWorkGroupInfo) F(clWaitForEvents) F(clReleaseEvent) F(clFinish) F(clEnqueueReadBuffer)               \
    F(clEnqueueWriteBuffer) F(clEnqueueReadImage) F(clEnqueueWriteImage) F(clEnqueueNDRangeKernel)

// No function takes more, and all take only integers and pointers.
#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k
#define FORWARD(name)                                                                                                 \
    long name(PARAMETERS) {                                                                                           \
        long (*real)(PARAMETERS) = dlsym(dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_DEEPBIND), #name);                 \
        return real(a, b, c, d, e, f, g, h, i, j, k);                                                                 \
    }

EACH(FORWARD)
