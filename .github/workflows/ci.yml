name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-24.04 }
          - { name: windows-x86_64, os: windows-latest }
          - { name: macos-universal, os: macos-latest }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2

      - name: Format, lints and tests, and pack the VS Code extension
        if: runner.os == 'Linux'
        run: .ci/run
      # Windows draws on WARP through Direct3D 12, and macOS on Metal.
      - name: Tests
        if: runner.os != 'Linux'
        run: cargo test --locked -- --include-ignored

      - name: Build the archive
        run: .ci/package
      - uses: actions/upload-artifact@v4
        with:
          name: spritefx-${{ matrix.name }}
          path: |
            target/archives/*.zip
            target/archives/*.tar.gz
            target/archives/*.vsix

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" archives/* --draft --repo "$GITHUB_REPOSITORY"
