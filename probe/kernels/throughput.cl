// Eight independent chains of multiply-adds, which keep every pipeline full.
// The operands come from a buffer, so the compiler cannot know that each round just adds one.
// The host defines REAL.

#define STEP(addend) \
    a = mad(a, one, addend); b = mad(b, one, addend); c = mad(c, one, addend); d = mad(d, one, addend); \
    e = mad(e, one, addend); f = mad(f, one, addend); g = mad(g, one, addend); h = mad(h, one, addend);
#define UP_AND_DOWN STEP(up) STEP(down)

__kernel void run(__global const REAL *in, __global REAL *out, int rounds)
{
    const size_t i = get_global_id(0);
    const REAL one = in[0], up = in[1], down = in[2], still = in[3], total = in[4];
    __global const REAL *starts = in + 5 + (i & 1);
    REAL a = starts[0], b = starts[1], c = starts[2], d = starts[3];
    REAL e = starts[4], f = starts[5], g = starts[6], h = starts[7];
    for (int round = 0; round < rounds; round++) {
        UP_AND_DOWN UP_AND_DOWN UP_AND_DOWN UP_AND_DOWN UP_AND_DOWN UP_AND_DOWN UP_AND_DOWN
        STEP(up) STEP(still)
    }
    out[i] = (a - total) + (b - total) + (c - total) + (d - total) + (e - total) + (f - total) + (g - total) + (h - total);
}
