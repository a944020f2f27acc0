name: Release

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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
          - { os: windows-11-arm, target: aarch64-pc-windows-msvc }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup target add ${{ matrix.target }} && pip install maturin
      - run: bash .ci/release ${{ matrix.target }} files
      - run: bash .ci/try-release files
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: files

  extension:
    runs-on: ubuntu-latest
    defaults:
      run:
        working-directory: judge/editors/vscode
    steps:
      - uses: actions/checkout@v5
      - run: npm ci && npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: vscode
          path: judge/editors/vscode/*.vsix

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: cargo clippy --locked --package judge -- -D warnings
      - if: runner.os == 'Windows'
        run: bash .ci/portable-tests
      - if: runner.os == 'macOS'
        run: cargo test --locked --package judge --test cli -- platform::everywhere platform::no_sandbox platform::portable

  # The files go to this repository's page of releases, and to no registry.
  release:
    if: github.ref_type == 'tag'
    needs: [build, extension, test]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: files
          merge-multiple: true
      - run: cd files && sha256sum -- * > ../SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes files/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
