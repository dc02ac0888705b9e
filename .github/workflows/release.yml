name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 build --release --locked
      - uses: actions/upload-artifact@v4
        with:
          name: plyground-${{ runner.os }}
          path: target/release/plyground${{ runner.os == 'Windows' && '.exe' || '' }}
          if-no-files-found: error
