#!/usr/bin/env bash
# Builds Rust's standard library for a target that conda-forge has none for, and adds it to the toolchain in use.
set -euo pipefail
target=$1
libraries=$(rustc --print sysroot)/lib/rustlib/$target/lib
[ ! -d "$libraries" ] || exit 0
echo "setup: building Rust's standard library for $target" >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cargo init --quiet --lib --vcs none --name nothing
# The bitcode is for link-time optimisation.
RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes \
    cargo build --quiet --release -Zbuild-std=std,panic_abort,panic_unwind,test --target "$target" --target-dir built
mkdir lib
cp built/"$target"/release/deps/*.{rlib,rmeta} lib
rm lib/libnothing*
for start in rsbegin rsend; do
    RUSTC_BOOTSTRAP=1 rustc --target "$target" --emit obj -o "lib/$start.o" "$(rustc --print sysroot)/lib/rustlib/src/rust/library/rtstartup/$start.rs"
done
mkdir -p "$(dirname "$libraries")"
mv lib "$libraries"
