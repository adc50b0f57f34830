# Builds all that a release has. A tag such as `v0.2.0` gathers it in a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: scripts/site.sh target/sandtable-site
      - run: tar -czf sandtable-site.tar.gz -C target sandtable-site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: sandtable-site.tar.gz
          if-no-files-found: error

  binaries:
    strategy:
      fail-fast: false
      matrix:
        # A Linux binary runs on systems as new as its builder, so that is an old one.
        system: &systems [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/binary.sh dist
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
      matrix:
        system: *systems
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist ${{ matrix.system == 'ubuntu-22.04' && '--sdist' || '' }}
          manylinux: "2_28"
      - run: python -m pip install dist/*.whl
      - run: scripts/smoke.sh python -m sandtable
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [site, binaries, wheels]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes "CHANGELOG.md says what has changed."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
