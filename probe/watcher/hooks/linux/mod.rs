//! On Linux the watcher is preloaded, so its functions come before the C library's.

mod children;
mod linker;
