#!/usr/bin/env bash
# Runs a command with the Rust from conda-forge, if setup.sh had to install it for want of rustup's targets.
set -euo pipefail
prefix=${CLSCOPE_CACHE:?run this through make}/cross-rust
if [ -e "$prefix/.installed" ]; then
    # Two compilers would rebuild each other's work in one folder.
    export PATH=$prefix/bin:$PATH CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/cross
fi
exec "$@"
