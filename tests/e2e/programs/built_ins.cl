// Calls every built-in that has a stand-in, in the type T, whose vector is T4, at 512 points.
// For each call it writes the nearest float, and then what that leaves of the result.
kernel void each(global float *out) {
    int at = get_global_id(0);
    if (at >= 512) return;
    T u = (at - 255.5f) * 0.00390625f, x = u * 5, p = (at + 1) * 0.0234375f;
    T4 v = (T4)(x, p, u, 2), w;
    T results[64] = {
        sin(x), cos(x), tan(x / 4), sinpi(x), cospi(x), tanpi(u * 0.375f), asin(u), acos(u), atan(x), asinpi(u), acospi(u),
        atanpi(x), atan2(x, u + 0.3f), atan2pi(u, x - 1), exp(x), exp2(x), exp10(x), expm1(x), log(p), log2(p),
        log10(p), log1p(p), pow(p, x), pow(x, (T)3), powr(p, u), pown(p, -3), rootn(x, 5), cbrt(x), sqrt(p), rsqrt(p),
        hypot(x, p), sinh(x), cosh(x), tanh(x), asinh(x), acosh(1 + p), atanh(u), erf(x), erfc(x), mad(x, p, u),
        mix(x, p, fabs(u)), smoothstep((T)-2, (T)3, x), degrees(x), radians(x), dot(v, v.wzyx), cross(v, v.wxzy).y,
        length(v.xyz), distance(v.xy, v.zw), normalize(v).z, sincos(v, &w).x + w.z, exp(v.xyz).z, pown(v, (int4)2).w,
    };
    for (int call = 0; call < 64; call++) {
        float nearest = results[call];
        vstore2((float2)(nearest, results[call] - nearest), call * 512 + at, out);
    }
}
