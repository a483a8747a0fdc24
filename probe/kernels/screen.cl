// Compares a sweep's results with the device's own fp64 function, and nominates the worst of each range.
// It decides nothing: the host judges every nominee, and rescans a range whose score it does not confirm.
// The host defines BITS and CASES, and builds this without the options under test.

#define SECOND_NONE 0
#define SECOND_FLOAT 1

// Mirrors `ScreenRules` on the host.
typedef struct {
    double flushed[2][2]; // Both exact results, for an argument flushed to +0 and to -0.
    double flush_below;   // A zero result is right where the exact one is smaller.
    double largest_input;
    int may_flush;
    int finite_only;
    int special_values;
    int exact_zeros;      // Every zero or infinite result is prescribed.
    int correctly_rounded;
    int track_absolute;
    int second_kind;
    int second_is_sign;   // lgamma_r's sign is prescribed, though its value has no limit.
} Rules;

typedef struct {
    uint input, result, second;
    float score; // Negative if the range has no such input.
} Nominee;

enum { WORST_ULP, WORST_ABSOLUTE, WORST_SPECIAL, KINDS };

// By way of the bits for subnormals, which a conversion may flush.
double widen(uint bits)
{
    if (bits & 0x7f800000)
        return (double)as_float(bits);
    return as_double(as_ulong((double)(bits & 0x7fffff) * 0x1p-149) | (ulong)(bits >> 31) << 63);
}

float ulp_error(double exact, double result, double flush_below)
{
    if (result == exact || (result == 0 && fabs(exact) < flush_below))
        return 0;
    if (isinf(result)) {
        result = copysign(0x1p128, result);
        if (exact * result >= 0x1p256)
            return 0;
    }
    // One less in the last place, so that a power of two gets the smaller gap.
    const long exponent = max((as_long(fabs(exact)) - 1) >> 52, 1023L - 126);
    const double error = fabs(result - exact) * as_double((2 * 1023L + 23 - exponent) << 52);
    return isnan(error) || isinf(exact) ? INFINITY : (float)error;
}

float score(__constant Rules *rules, double exact, double exact_second, double result, uint second)
{
    float error = ulp_error(exact, result, rules->flush_below);
    if (rules->correctly_rounded && error >= 0.5f && result != (double)(float)exact)
        error = fmax(error, 1.0f);
    if (rules->second_kind == SECOND_FLOAT)
        return fmax(error, ulp_error(exact_second, widen(second), rules->flush_below));
    const bool integer_counts = rules->second_kind != SECOND_NONE && !rules->second_is_sign;
    return integer_counts && exact_second != (double)as_int(second) ? INFINITY : error;
}

// 0 if right, 1 for the wrong sign of zero, 2 for a wrong value.
float special_score(double exact, double result)
{
    if (isnan(exact))
        return isnan(result) ? 0 : 2;
    return result != exact ? 2 : as_long(result) != as_long(exact);
}

// Worked out here, because drivers that get it wrong in float do so in double too.
int sign_of_gamma(double x)
{
    const double whole = floor(x);
    return x > 0 ? 1 : x == whole ? 0 : whole == 2 * floor(whole / 2) ? 1 : -1;
}

void nominate(Nominee *best, uint input, uint result, uint second, float score)
{
    if (score > best->score) {
        best->input = input;
        best->result = result;
        best->second = second;
        best->score = score;
    }
}

// One work-group to a range. With `listed`, the inputs come from a buffer, one to a range, and the
// fp64 results go to `references`: that is how the host checks this very code before relying on it.
__kernel void run(int selected, __constant Rules *rules, uint first, uint count, uint range_size, int listed,
                  __global const uint *results, __global const uint *seconds, __global Nominee *nominees,
                  __global double *references, __local Nominee *shared)
{
    const uint lane = get_local_id(0), lanes = get_local_size(0), range = get_group_id(0);
    const uint end = min(count, (range + 1) * range_size);
    Nominee worst = { 0, 0, 0, -1 }, absolute = worst, special = worst;

    for (uint i = range * range_size + lane; i < end; i += lanes) {
        const uint input = listed ? results[i] : first + i, magnitude = input & 0x7fffffff;
        const double x = widen(input);
        double result = 0, second = 0;
        int integer = 0;
        CASES
        const double exact = result, exact_second = rules->second_kind == SECOND_FLOAT ? second : integer;
        if (listed) {
            references[2 * i] = exact;
            references[2 * i + 1] = exact_second;
            continue;
        }

        const bool finite = magnitude < 0x7f800000, signalling = magnitude > 0x7f800000 && magnitude < 0x7fc00000;
        if (signalling || (rules->largest_input < INFINITY && !(fabs(x) <= rules->largest_input)))
            continue;
        if (rules->finite_only && !(finite && fabs(exact) <= FLT_MAX))
            continue;
        const uint got = results[i], got_second = rules->second_kind == SECOND_NONE ? 0 : seconds[i];
        const double value = widen(got);
        const bool flushable = rules->may_flush && magnitude != 0 && magnitude < 0x800000;

        if (isnan(exact) || !finite || (rules->exact_zeros && (exact == 0 || isinf(exact)))) {
            float wrong = special_score(exact, value);
            if (flushable && (value == rules->flushed[0][0] || value == rules->flushed[1][0]))
                wrong = 0;
            if (rules->special_values)
                nominate(&special, input, got, got_second, wrong);
            // A second result, such as modf's integer part, is an ordinary number even so.
            if (rules->second_kind == SECOND_NONE || !finite || wrong > 0 || isinf(exact))
                continue;
        }

        if (rules->second_is_sign && rules->special_values && exact_second != (double)as_int(got_second))
            nominate(&special, input, got, got_second, 2);

        float error = score(rules, exact, exact_second, value, got_second);
        for (int sign = 0; flushable && error > 1 && sign < 2; sign++) {
            const double flushed = rules->flushed[sign][0];
            const bool anything_goes = !isfinite(flushed) && (rules->finite_only || !rules->special_values);
            error = anything_goes ? 0 : fmin(error, score(rules, flushed, rules->flushed[sign][1], value, got_second));
        }
        nominate(&worst, input, got, got_second, error);
        if (rules->track_absolute) {
            double distance = fabs(value - exact);
            if (rules->second_kind == SECOND_FLOAT)
                distance = fmax(distance, fabs(widen(got_second) - exact_second));
            nominate(&absolute, input, got, got_second, error == 0 ? 0 : isinf(error) ? INFINITY : (float)distance);
        }
    }

    shared[lane * KINDS + WORST_ULP] = worst;
    shared[lane * KINDS + WORST_ABSOLUTE] = absolute;
    shared[lane * KINDS + WORST_SPECIAL] = special;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint kind = lane; kind < KINDS; kind += lanes) {
        Nominee best = shared[kind];
        for (uint other = 1; other < lanes; other++) {
            const Nominee rival = shared[other * KINDS + kind];
            if (rival.score > best.score || (rival.score == best.score && rival.input < best.input))
                best = rival;
        }
        nominees[range * KINDS + kind] = best;
    }
}
