//! Compiles the watcher, which the probe carries inside itself. Cargo cannot yet hand one package another's library.

use std::env::{var, var_os};
use std::path::PathBuf;
use std::process::Command;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=watcher");
    println!("cargo::rustc-check-cfg=cfg(can_watch)");
    let target = var("TARGET")?;
    let is_linux = target.ends_with("-linux-gnu");
    if !(target.starts_with("x86_64-") && (is_linux || target.contains("-windows-"))) {
        return Ok(());
    }
    let folder = PathBuf::from(var("OUT_DIR")?);
    let mut rustc = Command::new(var("RUSTC")?);
    if is_linux {
        // A preloaded library must not bring the system's libgcc_s into a program that has a newer one of its own.
        std::fs::write(folder.join("libgcc_s.so"), "INPUT(-lgcc_eh)\n")?;
    } else {
        // Nor may it need the Visual C++ redistributable.
        rustc.arg("-Ctarget-feature=+crt-static");
    }
    rustc.args([
        "watcher/lib.rs",
        "--crate-name=clscope_watcher",
        "--crate-type=cdylib",
        "--edition=2024",
        "--target",
        &target,
    ]);
    rustc.args(["-Copt-level=3", "-Clto", "-Ccodegen-units=1", "-Cpanic=abort", "-Cstrip=symbols"]);
    if let Some(linker) = var_os("RUSTC_LINKER") {
        rustc.arg("-C").arg(format!("linker={}", linker.display()));
    }
    // The archive's build passes its older glibc and the removal of paths this way.
    let flags = var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    rustc.args(
        flags.split('\x1f').filter(|flag| flag.starts_with("--remap-path-prefix=") || flag.starts_with("-Clinker=")),
    );
    if !rustc.arg("-L").arg(&folder).arg("--out-dir").arg(&folder).status()?.success() {
        return Err("the watcher does not compile".into());
    }
    let file = if is_linux { "libclscope_watcher.so" } else { "clscope_watcher.dll" };
    println!("cargo::rustc-env=CLSCOPE_WATCHER={}", folder.join(file).display());
    println!("cargo::rustc-cfg=can_watch");
    Ok(())
}
