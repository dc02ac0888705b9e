name: Release

# A tag makes a release. A run by hand builds the same files and publishes nothing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.100"

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        # A Linux wheel needs a C library as new as that of the machine which built it.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Have copied links lead to this repository's site, if it has one
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if site=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url); then
            echo "PLYGROUND_SITE=$site" >> "$GITHUB_ENV"
          fi
      - run: .ci/package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: sudo apt-get update && sudo apt-get install -y libdeflate-tools
      - run: web/build
      - run: mv web/dist plyground-site && zip -r plyground-site.zip plyground-site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: plyground-site.zip
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [desktop, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Check the tag against the version, and take the notes from the changelog
        run: |
          version="${GITHUB_REF_NAME#v}"
          grep --line-regexp --fixed-strings "version = \"$version\"" Cargo.toml
          awk -v heading="## $version" '/^## / { inside = ($0 == heading); next } inside' CHANGELOG.md > notes.md
          test -s notes.md
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --title "Plyground $GITHUB_REF_NAME" --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
