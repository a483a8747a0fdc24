//! `pxfm` leaves these two to the C library, which under MinGW is not to be trusted. On Linux, Rust brings its own.

#[unsafe(no_mangle)]
extern "C" fn fma(x: f64, y: f64, z: f64) -> f64 {
    libm::fma(x, y, z)
}

#[unsafe(no_mangle)]
extern "C" fn ceil(x: f64) -> f64 {
    libm::ceil(x)
}
