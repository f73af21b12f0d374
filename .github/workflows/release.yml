# A tag such as v0.3.0 builds the downloads, and attaches them to a draft release.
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
  site:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the crate's version
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup update stable
      - run: scripts/web --no-serve --out site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: site

  download:
    needs: site
    strategy:
      matrix:
        include:
          # An older Linux gives a program that more systems can run.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: ubuntu-22.04 }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: site
      - run: rustup update stable
      - run: scripts/dist ${{ matrix.system }} --site site
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.system }}
          path: downloads/*.zip

  release:
    needs: download
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip --draft --repo "$GITHUB_REPOSITORY" --notes "CHANGELOG.md says what is new."
        env:
          GH_TOKEN: ${{ github.token }}
