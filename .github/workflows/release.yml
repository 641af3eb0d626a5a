# On a tag such as v0.2.0: attaches the programs and the page to a release, and publishes the page.
# docs/releasing.md has the repository's settings that this needs.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - name: The tag is this version, and the changelog has it
        run: scripts/release-notes "$GITHUB_REF_NAME"
      - run: cargo test --locked

  program:
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { name: macos-arm64, os: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-x86_64, os: macos-15-intel, target: x86_64-apple-darwin }
          - { name: windows-x86_64, os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup target add ${{ matrix.target }}
      - run: scripts/pack-release ${{ matrix.target }} ${{ matrix.name }}
      - uses: actions/upload-artifact@v6
        with:
          name: release-${{ matrix.name }}
          path: target/dist/*
          if-no-files-found: error

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup update stable
      - run: src/web/build target/dist/longodds.html
      - run: install -D -m 644 target/dist/longodds.html target/site/index.html
      - uses: actions/upload-artifact@v6
        with:
          name: release-page
          path: target/dist/longodds.html
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  release:
    needs: [test, program, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: scripts/release-notes "$GITHUB_REF_NAME" >notes.md
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}

  publish-page:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
