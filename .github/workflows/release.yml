name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - name: The tag names the version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid -p clscope-probe | sed 's/.*[#@]//')"
      - name: The committed viewer was made from these sources
        run: grep -q "name=\"clscope-sources\" content=\"$(scripts/build-viewer.sh --hash)\"" probe/assets/viewer.html
      - name: The packages build on their own
        run: cargo package --locked -p clscope-shared -p clscope-probe

  archive:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - name: Keep line endings, which the viewer's script hash covers
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - if: runner.os == 'Linux'
        run: make dist
      - if: runner.os != 'Linux'
        run: scripts/dist.sh
      - name: The unpacked binary collects and shows a report
        run: |
          archive=$(echo "$PWD"/dist/clscope-*)
          cd "$(mktemp -d)"
          if [[ $archive == *.zip ]]; then 7z x "$archive"; else tar -xzf "$archive"; fi
          cd clscope-*
          ./probe collect --level info -o report.json
          ./probe view report.json -o report.html
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.runner }}
          path: dist/clscope-*
          if-no-files-found: error

  release:
    needs: [check, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
          path: dist
      - env:
          GH_TOKEN: ${{ github.token }}
        working-directory: dist
        run: |
          cp ../probe/assets/viewer.html .
          sha256sum clscope-* viewer.html >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*

  viewer:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: archive-ubuntu-24.04
      - run: |
          mkdir site
          tar -xzf clscope-*.tar.gz -C site --strip-components=1 --wildcards '*/viewer.html' '*/LICENSE' '*/THIRD-PARTY-LICENSES.txt'
          mv site/viewer.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
