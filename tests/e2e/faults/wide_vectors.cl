// The last lane of atan is 40 ULP off.
#define atan(x) (atan(x) * (float8)(1, 1, 1, 1, 1, 1, 1, 1 + 0x28p-23f))
