#!/usr/bin/env bash
# Builds a release archive into dist/, for this machine or for the target that is given.
# For Linux, `setup.sh dist` must have run.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/.."

newest_glibc=2.28
host=$(rustc --print host-tuple)
target=${1:-$host}
version=$(cargo pkgid --locked -p clscope-probe | sed 's/.*[#@]//')
name=clscope-$version-$target
built=${CARGO_TARGET_DIR:-target}/$target/release

fail() { echo "dist: $*" >&2; exit 1; }
# A path as the compiler spells it.
native() { if [[ $host == *windows* ]]; then cygpath -w "$1"; else echo "$1"; fi; }

private_paths=("$(native "${CARGO_HOME:-$HOME/.cargo}")" "$(rustc --print sysroot)" "$(native "$(pwd -P)")")
flags=("--remap-path-prefix=${private_paths[0]}=cargo" "--remap-path-prefix=${private_paths[1]}=rust"
    "--remap-path-prefix=${private_paths[2]}=clscope")
suffix=
case $target in
    *linux*)
        private_paths+=("${CLSCOPE_CACHE:?run this through make}")
        tools=$CLSCOPE_CACHE/old-glibc/bin/${target%%-*}-conda-linux-gnu
        flags+=("-Clinker=$tools-cc")
        ;;
    *windows*)
        suffix=.exe
        # Otherwise it needs the Visual C++ redistributable.
        flags+=(-Ctarget-feature=+crt-static)
        ;;
esac

check_linux_binary() {
    local glibc dynamic
    glibc=$("$tools-readelf" --version-info "$1" | sed -n 's/.*Name: GLIBC_\([^ ]*\).*/\1/p' | sort -V | tail -n 1)
    [[ $glibc ]] || fail "cannot tell which glibc $1 needs"
    printf '%s\n' "$glibc" "$newest_glibc" | sort -VC || fail "$1 needs glibc $glibc, which is newer than $newest_glibc"
    dynamic=$("$tools-readelf" --dynamic "$1")
    if grep -E 'NEEDED.*\[lib(OpenCL|OpenGL|GL|EGL)' <<<"$dynamic"; then fail "$1 links a library that it must load at run time"; fi
    if grep -E 'RPATH|RUNPATH' <<<"$dynamic"; then fail "$1 has a library search path of its own"; fi
    echo "dist: needs glibc $glibc, and links $(sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' <<<"$dynamic" | xargs)" >&2
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
folder=$work/$name
mkdir -p "$folder" dist
cp -R README.md LICENSE docs examples probe/assets/viewer.html "$folder"

# This variable overrides every other source of flags, so nobody's target-cpu=native gets in.
encoded=$(printf '%s\x1f' "${flags[@]}")
CARGO_ENCODED_RUSTFLAGS=${encoded%$'\x1f'} cargo build --release --locked --target "$target" -p clscope-probe

probe=$built/probe$suffix
if [[ $target == *linux* ]]; then check_linux_binary "$probe"; fi
if [[ $target == x86_64*linux* ]]; then
    check_linux_binary "$(find "$built/build" -name libclscope_watcher.so -printf '%T@ %p\n' | sort -n | tail -n 1 | cut -d ' ' -f 2-)"
fi
for path in "${private_paths[@]}"; do
    if grep -qaF -e "$path/" -e "$path\\" "$probe"; then fail "$probe contains the path $path"; fi
done
cp "$probe" "$folder"
cargo run --quiet --locked -p clscope-release -- "$folder" "$target"

checksums() { xargs openssl dgst -sha256 -r | tr -d '\r'; }
(cd "$folder" && find . -type f | sed 's|^\./||' | sort | checksums) >"$work/SHA256SUMS"
mv "$work/SHA256SUMS" "$folder"

archive=$name.tar.gz
case $target in
    *windows*) archive=$name.zip && (cd "$work" && python3 -m zipfile --create "$archive" "$name") ;;
    *apple*) tar --no-mac-metadata --uid 0 --gid 0 --numeric-owner -czf "$work/$archive" -C "$work" "$name" ;;
    *) tar --sort=name --owner=0 --group=0 --numeric-owner -czf "$work/$archive" -C "$work" "$name" ;;
esac
mv "$work/$archive" dist
(cd dist && printf '%s\n' "clscope-$version"-* | checksums >SHA256SUMS)
echo "Wrote dist/$archive" >&2
