// Stand-ins for the built-ins whose bits differ between devices. They use only operations that the specification makes
// exact, and call the built-in itself only where it prescribes the result.
// Each paragraph starts with its name, and with its parameters if programs call it. It may use those above it.
// The probe writes those that are needed once for each type, with that type in the place of `real`.

// mad(x, y, z)
CLSCOPE_FUNCTION real clscope_mad(real x, real y, real z) { return x * y + z; }
CLSCOPE_VECTORS(CLSCOPE_THREE, clscope_mad, real)

// mix(x, y, z)
CLSCOPE_FUNCTION real clscope_mix(real x, real y, real z) { return x + (y - x) * z; }
CLSCOPE_VECTORS(CLSCOPE_THREE, clscope_mix, real)

// degrees(x)
CLSCOPE_FUNCTION real clscope_degrees(real x) { return x * CLSCOPE_NUMBER(57.2957795130823208768); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_degrees, real)

// radians(x)
CLSCOPE_FUNCTION real clscope_radians(real x) { return x * CLSCOPE_NUMBER(0.01745329251994329577); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_radians, real)

// recip(x)
CLSCOPE_FUNCTION real clscope_recip(real x) {
    if (x == 0 || !isfinite(x)) return 1 / x;
    int exponent;
    real part = frexp(fabs(x), &exponent), y = CLSCOPE_NUMBER(2.8235) - CLSCOPE_NUMBER(1.8824) * part;
    for (int turn = 0; turn < CLSCOPE_PICK(3, 4); turn++) y += y * (1 - part * y);
    return copysign(ldexp(y, -exponent), x);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_recip, real)

// divide(x, y)
CLSCOPE_FUNCTION real clscope_divide(real x, real y) { return x * clscope_recip(y); }
CLSCOPE_VECTORS(CLSCOPE_TWO, clscope_divide, real)

// smoothstep(x, y, z)
CLSCOPE_FUNCTION real clscope_smoothstep(real x, real y, real z) {
    real share = fmin(fmax(clscope_divide(z - x, y - x), (real)0), (real)1);
    return share * share * (3 - 2 * share);
}
CLSCOPE_VECTORS(CLSCOPE_THREE, clscope_smoothstep, real)

// rsqrt(x)
CLSCOPE_FUNCTION real clscope_rsqrt(real x) {
    if (x <= 0 || !isfinite(x)) return rsqrt(x);
    int exponent;
    real part = frexp(x, &exponent);
    if (exponent & 1) part *= 2, exponent--;
    real y = CLSCOPE_NUMBER(1.53) - CLSCOPE_NUMBER(0.43) * part;
    for (int turn = 0; turn < CLSCOPE_PICK(4, 5); turn++) y += y * CLSCOPE_OVER(2) * (1 - part * y * y);
    return ldexp(y, -exponent / 2);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_rsqrt, real)

// sqrt(x)
CLSCOPE_FUNCTION real clscope_sqrt(real x) {
    if (x <= 0 || !isfinite(x)) return sqrt(x);
    real inverse = clscope_rsqrt(x), root = x * inverse;
    return root + CLSCOPE_OVER(2) * inverse * (x - root * root);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_sqrt, real)

// hypot(x, y)
CLSCOPE_FUNCTION real clscope_hypot(real x, real y) {
    if (!isfinite(x) || !isfinite(y) || (x == 0 && y == 0)) return hypot(x, y);
    int exponent = ilogb(fmax(fabs(x), fabs(y)));
    x = ldexp(x, -exponent), y = ldexp(y, -exponent);
    return ldexp(clscope_sqrt(x * x + y * y), exponent);
}
CLSCOPE_VECTORS(CLSCOPE_TWO, clscope_hypot, real)

// small_expm1: for |x| up to 0.35
CLSCOPE_FUNCTION real clscope_small_expm1(real x) {
    real sum = CLSCOPE_OVER(3628800) + x * (CLSCOPE_OVER(39916800) + x * (CLSCOPE_OVER(479001600) + x * CLSCOPE_OVER(6227020800)));
    sum = CLSCOPE_OVER(720) + x * (CLSCOPE_OVER(5040) + x * (CLSCOPE_OVER(40320) + x * (CLSCOPE_OVER(362880) + x * sum)));
    sum = CLSCOPE_OVER(2) + x * (CLSCOPE_OVER(6) + x * (CLSCOPE_OVER(24) + x * (CLSCOPE_OVER(120) + x * sum)));
    return x + x * x * sum;
}

// scaled_exp: e to the rest, times 2 to the twos
CLSCOPE_FUNCTION real clscope_scaled_exp(real rest, real twos) {
    if (isnan(twos)) return twos;
    if (fabs(twos) > 1200) return twos > 0 ? (real)INFINITY : 0;
    return ldexp(1 + clscope_small_expm1(rest), (int)twos);
}

// exp(x)
CLSCOPE_FUNCTION real clscope_exp(real x) {
    real twos = rint(x * CLSCOPE_LOG2_E);
    return clscope_scaled_exp(x - twos * CLSCOPE_LN_2_HIGH - twos * CLSCOPE_LN_2_LOW, twos);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_exp, real)

// exp2(x)
CLSCOPE_FUNCTION real clscope_exp2(real x) { return clscope_scaled_exp((x - rint(x)) * CLSCOPE_LN_2, rint(x)); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_exp2, real)

// exp10(x)
CLSCOPE_FUNCTION real clscope_exp10(real x) { return clscope_exp(x * CLSCOPE_NUMBER(2.30258509299404568402)); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_exp10, real)

// expm1(x)
CLSCOPE_FUNCTION real clscope_expm1(real x) {
    return fabs(x) < CLSCOPE_OVER(3) ? clscope_small_expm1(x) : clscope_exp(x) - 1;
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_expm1, real)

// small_log1p: for x from -0.3 to 0.42
CLSCOPE_FUNCTION real clscope_small_log1p(real x) {
    real ratio = clscope_divide(x, 2 + x), z = ratio * ratio;
    real sum = CLSCOPE_OVER(19) + z * CLSCOPE_OVER(21);
    sum = CLSCOPE_OVER(11) + z * (CLSCOPE_OVER(13) + z * (CLSCOPE_OVER(15) + z * (CLSCOPE_OVER(17) + z * sum)));
    sum = CLSCOPE_OVER(3) + z * (CLSCOPE_OVER(5) + z * (CLSCOPE_OVER(7) + z * (CLSCOPE_OVER(9) + z * sum)));
    return x - ratio * (x - 2 * z * sum);
}

// split_log: the logarithm of x without its power of two
CLSCOPE_FUNCTION real clscope_split_log(real x, int *twos) {
    real part = frexp(x, twos);
    if (part < CLSCOPE_NUMBER(0.7071)) part *= 2, --*twos;
    return clscope_small_log1p(part - 1);
}

// log(x)
CLSCOPE_FUNCTION real clscope_log(real x) {
    if (x <= 0 || !isfinite(x)) return log(x);
    int twos;
    real rest = clscope_split_log(x, &twos);
    return twos * CLSCOPE_LN_2_HIGH + (rest + twos * CLSCOPE_LN_2_LOW);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_log, real)

// log2(x)
CLSCOPE_FUNCTION real clscope_log2(real x) {
    if (x <= 0 || !isfinite(x)) return log2(x);
    int twos;
    real rest = clscope_split_log(x, &twos);
    return twos + rest * CLSCOPE_LOG2_E;
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_log2, real)

// log10(x)
CLSCOPE_FUNCTION real clscope_log10(real x) { return clscope_log(x) * CLSCOPE_NUMBER(0.43429448190325182765); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_log10, real)

// log1p(x)
CLSCOPE_FUNCTION real clscope_log1p(real x) {
    return fabs(x) < CLSCOPE_NUMBER(0.29) ? clscope_small_log1p(x) : clscope_log(1 + x);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_log1p, real)

// pow(x, y)
CLSCOPE_FUNCTION real clscope_pow(real x, real y) {
    if (x == 0 || y == 0 || !isfinite(x) || !isfinite(y) || (x < 0 && y != rint(y))) return pow(x, y);
    if (y != rint(y) || fabs(y) > 64) {
        real size = clscope_exp2(y * clscope_log2(fabs(x)));
        return rint(y * CLSCOPE_OVER(2)) * 2 == y ? size : copysign(size, x);
    }
    real power = 1;
    for (int left = (int)fabs(y); left > 0; left >>= 1, x *= x) power *= left & 1 ? x : 1;
    return y < 0 ? clscope_recip(power) : power;
}
CLSCOPE_VECTORS(CLSCOPE_TWO, clscope_pow, real)

// powr(x, y)
CLSCOPE_FUNCTION real clscope_powr(real x, real y) {
    return x > 0 && isfinite(x) && isfinite(y) ? clscope_pow(x, y) : powr(x, y);
}
CLSCOPE_VECTORS(CLSCOPE_TWO, clscope_powr, real)

// pown(x, y)
CLSCOPE_FUNCTION real clscope_pown(real x, int y) { return clscope_pow(x, (real)y); }
CLSCOPE_EACH_WIDTH(CLSCOPE_TWO, clscope_pown, real, int)

// rootn(x, y)
CLSCOPE_FUNCTION real clscope_rootn(real x, int y) {
    if (x == 0 || y == 0 || !isfinite(x) || (x < 0 && y % 2 == 0)) return rootn(x, y);
    return copysign(clscope_exp2(clscope_divide(clscope_log2(fabs(x)), (real)y)), x);
}
CLSCOPE_EACH_WIDTH(CLSCOPE_TWO, clscope_rootn, real, int)

// cbrt(x)
CLSCOPE_FUNCTION real clscope_cbrt(real x) {
    if (x == 0 || !isfinite(x)) return x;
    real root = clscope_rootn(x, 3);
    return root + (clscope_divide(x, root * root) - root) * CLSCOPE_OVER(3);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_cbrt, real)

// sinh(x)
CLSCOPE_FUNCTION real clscope_sinh(real x) {
    real grown = clscope_expm1(fabs(x));
    return copysign(isinf(grown) ? grown : CLSCOPE_OVER(2) * (grown + clscope_divide(grown, grown + 1)), x);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_sinh, real)

// cosh(x)
CLSCOPE_FUNCTION real clscope_cosh(real x) {
    real grown = clscope_exp(fabs(x));
    return CLSCOPE_OVER(2) * (grown + clscope_recip(grown));
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_cosh, real)

// tanh(x)
CLSCOPE_FUNCTION real clscope_tanh(real x) {
    real shrunk = clscope_expm1(-2 * fabs(x));
    return copysign(fabs(x) > 20 ? 1 : clscope_divide(shrunk, shrunk + 2), x);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_tanh, real)

// asinh(x)
CLSCOPE_FUNCTION real clscope_asinh(real x) {
    real size = fabs(x);
    if (size > 1000000000) return copysign(clscope_log(size) + CLSCOPE_LN_2, x);
    return copysign(clscope_log1p(size + clscope_divide(x * x, 1 + clscope_sqrt(1 + x * x))), x);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_asinh, real)

// acosh(x)
CLSCOPE_FUNCTION real clscope_acosh(real x) {
    if (x < 1) return acosh(x);
    return x > 1000000000 ? clscope_log(x) + CLSCOPE_LN_2 : clscope_log1p(x - 1 + clscope_sqrt((x - 1) * (x + 1)));
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_acosh, real)

// atanh(x)
CLSCOPE_FUNCTION real clscope_atanh(real x) {
    return copysign(CLSCOPE_OVER(2) * clscope_log1p(clscope_divide(2 * fabs(x), 1 - fabs(x))), x);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_atanh, real)

// turned_sin: the sine of x plus so many quarter turns, for |x| up to 0.8
CLSCOPE_FUNCTION real clscope_turned_sin(real x, real quarters) {
    if (!isfinite(quarters)) return (real)NAN;
    int quarter = (int)(quarters - 4 * floor(quarters * CLSCOPE_OVER(4)));
    real z = x * x, y;
    if (quarter & 1) {
        real sum = CLSCOPE_OVER(3628800) - z * (CLSCOPE_OVER(479001600) - z * (CLSCOPE_OVER(87178291200) - z * CLSCOPE_OVER(20922789888000)));
        sum = CLSCOPE_OVER(2) - z * (CLSCOPE_OVER(24) - z * (CLSCOPE_OVER(720) - z * (CLSCOPE_OVER(40320) - z * sum)));
        y = 1 - z * sum;
    } else {
        real sum = CLSCOPE_OVER(39916800) - z * (CLSCOPE_OVER(6227020800) - z * (CLSCOPE_OVER(1307674368000) - z * CLSCOPE_OVER(355687428096000)));
        sum = CLSCOPE_OVER(6) - z * (CLSCOPE_OVER(120) - z * (CLSCOPE_OVER(5040) - z * (CLSCOPE_OVER(362880) - z * sum)));
        y = x - x * z * sum;
    }
    return quarter & 2 ? -y : y;
}

// wave: it loses accuracy beyond |x| of 50,000 in float and 200,000,000 in double
CLSCOPE_FUNCTION real clscope_wave(real x, int phase) {
    real quarters = rint(x * CLSCOPE_NUMBER(0.63661977236758134308));
    x -= quarters * CLSCOPE_PICK(0x1.92p+0f, 0x1.921fb58p+0);
    x -= quarters * CLSCOPE_PICK(0x1.fbp-12f, -0x1.dde974p-27);
    x -= quarters * CLSCOPE_PICK(0x1.51p-22f, 0x1.1a6263p-54);
    x -= quarters * CLSCOPE_PICK(0x1.0b4612p-34f, 0x1.8a2e03707344ap-81);
    return clscope_turned_sin(fmin(fmax(x, (real)-1), (real)1), quarters + phase);
}

// sin(x)
CLSCOPE_FUNCTION real clscope_sin(real x) { return x == 0 ? x : clscope_wave(x, 0); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_sin, real)

// cos(x)
CLSCOPE_FUNCTION real clscope_cos(real x) { return clscope_wave(x, 1); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_cos, real)

// tan(x)
CLSCOPE_FUNCTION real clscope_tan(real x) { return clscope_divide(clscope_sin(x), clscope_cos(x)); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_tan, real)

// sincos(x, y)
#define CLSCOPE_BOTH(f, V, W, a, b) CLSCOPE_FUNCTION V f(V x, V *y) { return *y = clscope_cos(x), clscope_sin(x); }
CLSCOPE_BOTH(clscope_sincos, real, real, s0, s0)
CLSCOPE_VECTORS(CLSCOPE_BOTH, clscope_sincos, real)

// sinpi(x)
CLSCOPE_FUNCTION real clscope_sinpi(real x) {
    return clscope_turned_sin((x - rint(2 * x) * CLSCOPE_OVER(2)) * CLSCOPE_PI, rint(2 * x));
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_sinpi, real)

// cospi(x)
CLSCOPE_FUNCTION real clscope_cospi(real x) {
    return clscope_turned_sin((x - rint(2 * x) * CLSCOPE_OVER(2)) * CLSCOPE_PI, rint(2 * x) + 1);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_cospi, real)

// tanpi(x)
CLSCOPE_FUNCTION real clscope_tanpi(real x) { return clscope_divide(clscope_sinpi(x), clscope_cospi(x)); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_tanpi, real)

// atan(x)
CLSCOPE_FUNCTION real clscope_atan(real x) {
    const real root_3 = CLSCOPE_NUMBER(1.73205080756887729353);
    real y = fabs(x) > 1 ? clscope_recip(fabs(x)) : fabs(x), angle = 0;
    if (y > 2 - root_3) y = clscope_divide(y * root_3 - 1, y + root_3), angle = CLSCOPE_PI * CLSCOPE_OVER(6);
    real z = y * y;
    real sum = CLSCOPE_OVER(19) - z * (CLSCOPE_OVER(21) - z * (CLSCOPE_OVER(23) - z * CLSCOPE_OVER(25)));
    sum = CLSCOPE_OVER(11) - z * (CLSCOPE_OVER(13) - z * (CLSCOPE_OVER(15) - z * (CLSCOPE_OVER(17) - z * sum)));
    sum = CLSCOPE_OVER(3) - z * (CLSCOPE_OVER(5) - z * (CLSCOPE_OVER(7) - z * (CLSCOPE_OVER(9) - z * sum)));
    angle += y - y * z * sum;
    return copysign(fabs(x) > 1 ? CLSCOPE_PI * CLSCOPE_OVER(2) - angle : angle, x);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_atan, real)

// atan2(y, x)
CLSCOPE_FUNCTION real clscope_atan2(real y, real x) {
    real angle = clscope_atan(fabs(y) == fabs(x) ? (real)(x != 0) : clscope_divide(fabs(y), fabs(x)));
    return copysign(signbit(x) ? CLSCOPE_PI - angle : angle, y);
}
CLSCOPE_VECTORS(CLSCOPE_TWO, clscope_atan2, real)

// asin(x)
CLSCOPE_FUNCTION real clscope_asin(real x) { return clscope_atan2(x, clscope_sqrt((1 - x) * (1 + x))); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_asin, real)

// acos(x)
CLSCOPE_FUNCTION real clscope_acos(real x) { return clscope_atan2(clscope_sqrt((1 - x) * (1 + x)), x); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_acos, real)

// asinpi(x)
CLSCOPE_FUNCTION real clscope_asinpi(real x) { return clscope_asin(x) * CLSCOPE_NUMBER(0.31830988618379067154); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_asinpi, real)

// acospi(x)
CLSCOPE_FUNCTION real clscope_acospi(real x) { return clscope_acos(x) * CLSCOPE_NUMBER(0.31830988618379067154); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_acospi, real)

// atanpi(x)
CLSCOPE_FUNCTION real clscope_atanpi(real x) { return clscope_atan(x) * CLSCOPE_NUMBER(0.31830988618379067154); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_atanpi, real)

// atan2pi(y, x)
CLSCOPE_FUNCTION real clscope_atan2pi(real y, real x) {
    return clscope_atan2(y, x) * CLSCOPE_NUMBER(0.31830988618379067154);
}
CLSCOPE_VECTORS(CLSCOPE_TWO, clscope_atan2pi, real)

// near_erf: for |x| up to 1
CLSCOPE_FUNCTION real clscope_near_erf(real x) {
    real sum = 1;
    for (int odd = CLSCOPE_PICK(21, 39); odd > 1; odd -= 2) sum = 1 + clscope_divide(2 * x * x, (real)odd) * sum;
    return CLSCOPE_NUMBER(1.12837916709551257390) * x * sum * clscope_exp(-x * x);
}

// far_erfc: for x from 1
CLSCOPE_FUNCTION real clscope_far_erfc(real x) {
    real fraction = x;
    for (int n = CLSCOPE_PICK(48, 192); n > 0; n--) fraction = x + clscope_divide(n * CLSCOPE_OVER(2), fraction);
    return CLSCOPE_NUMBER(0.56418958354775628695) * clscope_divide(clscope_exp(-x * x), fraction);
}

// erf(x)
CLSCOPE_FUNCTION real clscope_erf(real x) {
    return fabs(x) < 1 ? clscope_near_erf(x) : copysign(1 - clscope_far_erfc(fabs(x)), x);
}
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_erf, real)

// erfc(x)
CLSCOPE_FUNCTION real clscope_erfc(real x) { return x > 1 ? clscope_far_erfc(x) : 1 - clscope_erf(x); }
CLSCOPE_VECTORS(CLSCOPE_ONE, clscope_erfc, real)

// dot(x, y)
CLSCOPE_FUNCTION real clscope_dot(real x, real y) { return x * y; }
CLSCOPE_FUNCTION real clscope_dot(real2 x, real2 y) { return x.s0 * y.s0 + x.s1 * y.s1; }
CLSCOPE_FUNCTION real clscope_dot(real3 x, real3 y) { return clscope_dot(x.s01, y.s01) + x.s2 * y.s2; }
CLSCOPE_FUNCTION real clscope_dot(real4 x, real4 y) { return clscope_dot(x.s012, y.s012) + x.s3 * y.s3; }

// cross(x, y)
CLSCOPE_FUNCTION real3 clscope_cross(real3 x, real3 y) { return x.yzx * y.zxy - x.zxy * y.yzx; }
CLSCOPE_FUNCTION real4 clscope_cross(real4 x, real4 y) { return (real4)(clscope_cross(x.xyz, y.xyz), 0); }

// length(x)
#define CLSCOPE_LENGTH(T, V) CLSCOPE_FUNCTION T clscope_length(V x) { return clscope_sqrt(clscope_dot(x, x)); }
CLSCOPE_LENGTH(real, real) CLSCOPE_LENGTH(real, real2) CLSCOPE_LENGTH(real, real3) CLSCOPE_LENGTH(real, real4)

// distance(x, y)
#define CLSCOPE_DISTANCE(T, V) CLSCOPE_FUNCTION T clscope_distance(V x, V y) { return clscope_length(x - y); }
CLSCOPE_DISTANCE(real, real) CLSCOPE_DISTANCE(real, real2) CLSCOPE_DISTANCE(real, real3) CLSCOPE_DISTANCE(real, real4)

// normalize(x)
#define CLSCOPE_UNIT(V) \
    CLSCOPE_FUNCTION V clscope_normalize(V x) { return clscope_dot(x, x) == 0 ? x : x * clscope_rsqrt(clscope_dot(x, x)); }
CLSCOPE_UNIT(real) CLSCOPE_UNIT(real2) CLSCOPE_UNIT(real3) CLSCOPE_UNIT(real4)
