//! The probe's speed and memory, as whole processes, beside their targets. No timing is asserted.
//! `cargo bench -p clscope-tests --bench probe -- [PART]...` measures the release build, or the binary in `PROBE`.

#[cfg(target_os = "linux")]
#[path = "probe/collecting.rs"]
mod collecting;
#[cfg(target_os = "linux")]
#[path = "probe/gpu.rs"]
mod gpu;
#[cfg(target_os = "linux")]
#[path = "probe/measure.rs"]
mod measure;
#[cfg(target_os = "linux")]
#[path = "probe/parts.rs"]
mod parts;
#[cfg(target_os = "linux")]
#[path = "probe/watching.rs"]
mod watching;

#[cfg(target_os = "linux")]
fn main() {
    // Cargo adds `--bench`.
    let chosen: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let names = parts::ALL.map(|part| part.name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no part '{unknown}'; choose from {}", names.join(", "));
        std::process::exit(2);
    }
    for part in parts::ALL.iter().filter(|part| chosen.is_empty() || chosen.iter().any(|name| name == part.name)) {
        println!("{}:", part.name);
        (part.run)();
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("probe: skipped, since the benchmarks need Linux");
}
