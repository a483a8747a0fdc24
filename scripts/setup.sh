#!/usr/bin/env bash
# Installs what one make target needs and does not have yet, and says what it installs.
# Usage: setup.sh demo|pocl|hash|lint|targets|viewer|test|bench|dist|dist-windows
set -euo pipefail
cd "$(dirname "$0")/.."
cache=${CLSCOPE_CACHE:?run this through make}
mkdir -p "$cache/bin"

say() { echo "setup: $*" >&2; }
has() { command -v "$1" >/dev/null; }

# Takes Debian packages. Elsewhere it only names them, since their equivalents may well be there.
packages() {
    if ! has apt-get; then
        say "this is not a Debian-like system; make sure that you have the equivalents of: $*"
        return
    fi
    local missing=() package sudo=()
    for package; do
        [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    say "installing with apt-get: ${missing[*]}"
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Takes a folder name in the cache, then conda-forge packages.
conda_packages() {
    local prefix=$cache/$1
    shift
    [ "$(cat "$prefix/.installed" 2>/dev/null)" != "$*" ] || return 0
    say "installing from conda-forge into $prefix: $*"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >/dev/null
    echo "$*" >"$prefix/.installed"
}

linker() { has cc || packages gcc libc6-dev; }

rust_targets() {
    has x86_64-w64-mingw32-gcc || packages gcc-mingw-w64-x86-64-win32
    local targets=(wasm32-unknown-unknown x86_64-pc-windows-gnu aarch64-apple-darwin) target missing=()
    for target in "${targets[@]}"; do
        [ -d "$(scripts/with-targets.sh rustc --print sysroot)/lib/rustlib/$target" ] || missing+=("$target")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "adding Rust targets: ${missing[*]}"
    has rustup && rustup target add "${missing[@]}" && return
    has micromamba || { say "that needs rustup or micromamba"; exit 1; }
    # The newest version for which conda-forge has these.
    local version=1.94.0
    conda_packages cross-rust "rust=$version" "rust-src=$version" "rust-std-"{wasm32-unknown-unknown,aarch64-apple-darwin}"=$version"
    scripts/with-targets.sh scripts/build-std.sh x86_64-pc-windows-gnu
}

viewer_tools() {
    if ! has trunk && has micromamba; then
        conda_packages trunk trunk
        ln -sf "$cache/trunk/bin/trunk" "$cache/bin/trunk"
    elif ! has trunk; then
        say "building trunk into $cache"
        cargo install --locked --root "$cache" trunk
    fi
    # The tool must be of exactly the crate's version.
    local version
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
        say "building wasm-bindgen $version into $cache"
        cargo install --quiet --debug --force --root "$cache" wasm-bindgen-cli --version "$version" --bin wasm-bindgen
    fi
}

# Takes a folder name in the cache, then a wheel on PyPI. Keeps the OpenCL loader that it bundles, and nothing else.
bundled_loader() {
    local folder=$cache/loaders/$1 work
    [ "$(cat "$folder/.installed" 2>/dev/null)" != "$2" ] || return 0
    python3 -m pip --version >/dev/null 2>&1 || packages python3-pip
    say "taking the loader from $2 into $folder"
    work=$(mktemp -d)
    python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: --dest "$work" "$2"
    python3 -m zipfile --extract "$work"/*.whl "$work/files"
    mkdir -p "$folder/lib"
    cp "$(find "$work/files" -name 'libOpenCL*.so.1*')" "$folder/lib/libOpenCL.so.1"
    rm -rf "$work"
    echo "$2" >"$folder/.installed"
}

runtimes() {
    packages ocl-icd-libopencl1 pocl-opencl-icd mesa-opencl-icd oclgrind clinfo libegl1 libegl-mesa0 libgl1-mesa-dri
    if has micromamba; then
        conda_packages intel intel-opencl-rt
        conda_packages pocl7 'pocl-cpu=7'
        conda_packages loaders/ocl-icd-2.2.13 ocl-icd=2.2.13
        conda_packages loaders/ocl-icd-2.3.4 ocl-icd=2.3.4
        bundled_loader ocl-icd-2.3.5 pyopencl==2026.1.5
        bundled_loader khronos nvidia-cuda-opencl-cu12==12.9.19
    else
        say "without micromamba, the tests on Intel's runtime, PoCL 7 and other loaders are skipped (in CI they fail)"
    fi
}

# Real programs for `probe run` to watch.
programs() {
    linker
    packages ffmpeg hashcat libclblast-dev opencl-c-headers python3-pip
    local folder=$cache/pyopencl wheel=pyopencl==2026.1.5
    [ "$(cat "$folder/.installed" 2>/dev/null)" != "$wheel" ] || return 0
    say "installing from PyPI into $folder: $wheel"
    rm -rf "$folder"
    python3 -m pip install --quiet --disable-pip-version-check --only-binary :all: --target "$folder" "$wheel"
    echo "$wheel" >"$folder/.installed"
}

# Khronos's loader and Intel's CPU runtime for Windows, and a Wine prefix that each test copies.
wine() {
    packages wine wine64 gcc-mingw-w64-x86-64-win32 python3-pip
    local folder=$cache/windows wheels=(intel-opencl-rt==2026.2.1 tbb==2023.2.0) work wheel
    [ "$(cat "$folder/.installed" 2>/dev/null)" != "${wheels[*]}" ] || return 0
    say "making a Wine prefix in $folder, with these from PyPI: ${wheels[*]}"
    rm -rf "$folder"
    mkdir -p "$folder"
    work=$(mktemp -d)
    python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: --platform win_amd64 --dest "$work" "${wheels[@]}"
    for wheel in "$work"/*.whl; do python3 -m zipfile --extract "$wheel" "$work/files"; done
    mkdir "$folder/intel"
    mv "$work"/files/*/data/Library/bin/* "$folder/intel"
    mv "$folder/intel/OpenCL.dll" "$folder"
    rm -rf "$work"
    (
        export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
        unset DISPLAY
        /usr/lib/wine/wine64 winecfg -v win10 2>/dev/null
        /usr/lib/wine/wineserver -w
    )
    local system=$folder/prefix/drive_c/windows/system32
    rm "$system/opencl.dll"
    [ -e "$system/bcryptprimitives.dll" ] || x86_64-w64-mingw32-gcc -shared tests/wine/random.c -o "$system/bcryptprimitives.dll"
    echo "${wheels[*]}" >"$folder/.installed"
}

browsers() {
    packages chromium firefox-esr cmark-gfm fonts-dejavu-core
    has npm || packages nodejs npm
    if [ ! tests/browser/node_modules/.package-lock.json -nt tests/browser/package-lock.json ]; then
        say "installing the browser tests' npm packages"
        (cd tests/browser && npm ci --silent)
    fi
}

# A binary needs the glibc that it was linked against, and clusters run old ones.
old_glibc() {
    local platform=linux-64
    [ "$(uname -m)" = x86_64 ] || platform=linux-$(uname -m)
    has micromamba || { say "linking against glibc 2.28 needs micromamba"; exit 1; }
    conda_packages old-glibc "sysroot_$platform=2.28" "gcc_$platform"
    # This compiler would make every binary look for libraries in its own folder.
    sed -i 's/%{!static:-rpath [^}]*}//' "$cache"/old-glibc/lib/gcc/*/*/specs
}

case ${1:-} in
    demo) linker ;;
    pocl) packages ocl-icd-libopencl1 pocl-opencl-icd ;;
    lint)
        linker
        packages libgmp-dev libmpfr-dev
        cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 || rustup component add clippy rustfmt
        ;;
    targets) rust_targets ;;
    hash) has openssl || packages openssl ;;
    viewer) linker; rust_targets; viewer_tools ;;
    test) runtimes; programs; browsers; wine; rust_targets ;;
    bench) runtimes; programs; browsers; packages clpeak ;;
    dist) if [ "$(uname -s)" = Linux ]; then linker; old_glibc; fi ;;
    dist-windows) linker; rust_targets; has python3 || packages python3 ;;
    *) say "unknown goal '${1:-}'"; exit 2 ;;
esac
