# This workflow has been checked by actionlint, but has not yet run on GitHub.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CGO_ENABLED: "0"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        go: [stable]
        include:
          - { os: ubuntu-latest, go: "1.25" } # the oldest that go.mod allows
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - name: Keep line endings as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: ${{ matrix.go }}
      - name: Run the quick tests
        run: go test -short ./...
      - name: Install a driver
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends pocl-opencl-icd
      - name: Run doctor
        # Status 1 means that doctor found an error, which is right on a runner that has no driver.
        run: |
          go build -o bin/ ./cmd/clq
          status=0
          bin/clq doctor || status=$?
          [ "$status" = 0 ] || { [ "$status" = 1 ] && [ "$RUNNER_OS" != Linux ]; }

  full:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        target: [test, test-release]
    runs-on: ubuntu-latest
    container:
      image: golang:bookworm # the tests know Debian 12's drivers
      options: --privileged # they make namespaces, and register emulators inside them
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0 # lint compares the API with the last release's
      - name: Let git read the checkout, and unpack micromamba
        run: |
          git config --global --add safe.directory "$PWD"
          apt-get update && apt-get install -y --no-install-recommends bzip2
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: make ${{ matrix.target }}

  release:
    if: github.ref_type == 'tag'
    needs: [test, full]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Build the archives and packages
        run: make dist VERSION="$GITHUB_REF_NAME"
      - name: Attach them to the tag
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          flags=(--verify-tag --notes-file CHANGELOG.md)
          if [[ $GITHUB_REF_NAME == *-* ]]; then flags+=(--prerelease); fi
          gh release create "$GITHUB_REF_NAME" "${flags[@]}" dist/*
