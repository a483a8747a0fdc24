//! The OpenCL headers that a compiler might pick up, and the newest version that each knows.

use crate::setup::environment::Environment;
use crate::setup::files::{display, matching};
use clscope_shared::report::{Header, Version};
use std::path::{Path, PathBuf};

const SYSTEM_PREFIXES: [&str; 5] =
    ["usr", "usr/local", "usr/local/cuda", "opt/rocm", "opt/intel/oneapi/compiler/latest"];
const PREFIX_VARIABLES: [&str; 4] = ["CONDA_PREFIX", "CUDA_PATH", "CUDA_HOME", "ROCM_PATH"];
const FILES: [&str; 4] = ["cl.h", "opencl.hpp", "cl2.hpp", "cl.hpp"];

pub fn installed(root: &Path, environment: &Environment) -> Vec<Header> {
    let chosen = PREFIX_VARIABLES.iter().filter_map(|name| environment.get(name)).map(PathBuf::from);
    let prefixes = SYSTEM_PREFIXES.iter().map(|prefix| root.join(prefix)).chain(chosen);
    let mut headers: Vec<Header> = Vec::new();
    for path in prefixes.flat_map(|prefix| FILES.map(|file| matching(&prefix, &format!("include/CL/{file}")))).flatten()
    {
        let version = std::fs::read(&path).ok().and_then(|bytes| newest_version(&String::from_utf8_lossy(&bytes)));
        if let Some(version) = version.filter(|_| headers.iter().all(|header| header.path != display(&path))) {
            headers.push(Header { path: display(&path), version: version.to_string() });
        }
    }
    headers
}

/// C headers and `cl.hpp` guard new parts with `CL_VERSION_x_y`; later C++ headers compare a target with `xy0`.
fn newest_version(source: &str) -> Option<Version> {
    let after = |marker: &'static str, minor_at: usize| {
        source.split(marker).skip(1).filter_map(move |rest| {
            let digit = |at| rest.chars().nth(at)?.to_digit(10);
            Some(Version(digit(0)?, digit(minor_at)?))
        })
    };
    after("CL_HPP_TARGET_OPENCL_VERSION >= ", 1).max().or_else(|| after("CL_VERSION_", 2).max())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_header_gives_the_newest_version_that_it_knows() {
        let root = crate::setup::files::tree(&[
            ("usr/include/CL/cl.h", "#ifdef CL_VERSION_3_0\n#ifdef CL_VERSION_1_2\nCL_VERSION_MAJOR_BITS"),
            ("usr/include/CL/opencl.hpp", "#if CL_HPP_TARGET_OPENCL_VERSION >= 220"),
            ("usr/include/CL/cl2.hpp", "#include <CL/opencl.hpp>"),
            ("usr/local/cuda/include/CL/cl.hpp", "#if defined(CL_VERSION_1_2)"),
        ]);
        let found = installed(root.path(), &Environment::of(&[]));
        assert_eq!(found.iter().map(|header| header.version.as_str()).collect::<Vec<_>>(), ["3.0", "2.2", "1.2"]);
    }
}
