// What the compiler and the hardware do where the specification lets them choose.
// Every operand comes from a buffer, and each experiment has its own, so that nothing is folded or shared.
// The host defines a slot number for each experiment, and HAS_DOUBLE.

#define A(slot) in[4 * slot]
#define B(slot) in[4 * slot + 1]
#define C(slot) in[4 * slot + 2]
#define OUT(slot, place) out[4 * slot + place]

void experiments(__global const float *in, __global float *out, __global half *halves)
{
    OUT(CONTRACTION, 0) = A(CONTRACTION) * B(CONTRACTION) + C(CONTRACTION);

    const float product = A(CONTRACTION_TWO_STATEMENTS) * B(CONTRACTION_TWO_STATEMENTS);
    OUT(CONTRACTION_TWO_STATEMENTS, 0) = product + C(CONTRACTION_TWO_STATEMENTS);

    OUT(MAD, 0) = mad(A(MAD), B(MAD), C(MAD));
    OUT(FMA, 0) = fma(A(FMA), B(FMA), C(FMA));
    OUT(SUBNORMAL_INPUTS, 0) = A(SUBNORMAL_INPUTS) * B(SUBNORMAL_INPUTS);
    OUT(SUBNORMAL_RESULTS, 0) = A(SUBNORMAL_RESULTS) * B(SUBNORMAL_RESULTS);

    OUT(ROUNDING, 0) = A(ROUNDING) + B(ROUNDING);
    OUT(ROUNDING, 1) = A(ROUNDING) + C(ROUNDING);
    OUT(ROUNDING, 2) = in[4 * ROUNDING + 3] - C(ROUNDING);

    float sum = A(KAHAN), lost = 0.0f;
    for (int term = 0; term < (int)C(KAHAN); term++) {
        const float corrected = B(KAHAN) - lost;
        const float next = sum + corrected;
        lost = (next - sum) - corrected;
        sum = next;
    }
    OUT(KAHAN, 0) = sum;
    OUT(KAHAN, 1) = lost;

    OUT(ISNAN, 0) = isnan(A(ISNAN)) ? 1.0f : 0.0f;
    OUT(MIN_NAN, 0) = min(A(MIN_NAN), B(MIN_NAN));
    OUT(MIN_NAN, 1) = min(C(MIN_NAN), in[4 * MIN_NAN + 3]);
    OUT(MAX_NAN, 0) = max(A(MAX_NAN), B(MAX_NAN));
    OUT(MAX_NAN, 1) = max(C(MAX_NAN), in[4 * MAX_NAN + 3]);
    OUT(CLAMP_NAN, 0) = clamp(A(CLAMP_NAN), B(CLAMP_NAN), C(CLAMP_NAN));
    OUT(INT_FROM_NAN, 0) = (float)convert_int(A(INT_FROM_NAN));

    for (int place = 0; place < 3; place++) {
        vstore_half(in[4 * VSTORE_HALF + place], place, halves);
        OUT(VSTORE_HALF, place) = vload_half(place, halves);
    }
}

#ifdef HAS_DOUBLE
void double_experiments(__global const double *in, __global double *out)
{
    out[0] = in[0] * in[1] + in[2];
    out[1] = in[3] * in[4];
}
#endif

#pragma OPENCL FP_CONTRACT OFF

__kernel void run(__global const float *in, __global float *out, __global half *halves,
                  __global const float2 *operands, __global float2 *quotients_and_roots
#ifdef HAS_DOUBLE
                  , __global const double *double_in, __global double *double_out
#endif
)
{
    const size_t i = get_global_id(0);
    quotients_and_roots[i] = (float2)(operands[i].x / operands[i].y, sqrt(operands[i].x));
    if (i != 0)
        return;
    experiments(in, out, halves);
    OUT(CONTRACTION_OFF, 0) = A(CONTRACTION_OFF) * B(CONTRACTION_OFF) + C(CONTRACTION_OFF);
#ifdef HAS_DOUBLE
    double_experiments(double_in, double_out);
#endif
}
