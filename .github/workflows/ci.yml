name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    # The tests expect Debian 12's OpenCL runtimes and browsers.
    container:
      image: rust:1-bookworm
      # One test makes a bind mount.
      options: --cap-add SYS_ADMIN --security-opt apparmor=unconfined
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

  # The end-to-end tests make up Linux machines, so these run the others, and then the probe itself.
  native:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line endings, which fixtures and hashes cover
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test --locked -p clscope-shared -p clscope-probe
      - run: cargo build --locked -p clscope-probe
      - name: Register Intel's runtime for processors
        if: runner.os == 'Windows'
        run: |
          python -m pip download --no-deps --only-binary :all: --dest wheels intel-opencl-rt==2026.2.1 tbb==2023.2.0
          for wheel in wheels/*.whl; do python -m zipfile --extract "$wheel" wheels/files; done
          mkdir intel
          mv wheels/files/*/data/Library/bin/* intel
          mv intel/OpenCL.dll target/debug
          reg add 'HKLM\SOFTWARE\Khronos\OpenCL\Vendors' -v "$(cygpath -aw intel/intelocl64.dll)" -t REG_DWORD -d 0 -f
      - name: The probe finishes a report, and finds the loader
        run: |
          target/debug/probe collect -o report.json
          jq -e '.source.completion == "complete" and .loader.path != null' report.json
      - name: OpenCL works, and a program can be watched
        if: runner.os == 'Windows'
        run: |
          target/debug/probe show report.json --format json | jq -e '.health.state == "works"'
          python -m pip install --only-binary :all: pyopencl==2026.1.5
          export PATH=$PWD/target/debug:$PATH
          probe run --level info -o run.json -- python -c 'import pyopencl as cl, pyopencl.array as a; a.arange(cl.CommandQueue(cl.create_some_context(False)), 9, dtype="f").get()'
          jq -e '.run.launches > 0' run.json
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: reports-${{ matrix.runner }}
          path: "*.json"
