name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile default --no-self-update && rustup default 1.95
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2t64 libudev1
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: cargo test --workspace --locked
      - run: cargo test --workspace --locked --test ship -- --ignored installed_from_git

  # These scripts are written for Debian.
  scripts:
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run --slow, .ci/targets, .ci/packages]
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup component add clippy rustfmt && git config --global --add safe.directory '*'
      - run: ${{ matrix.script }}
