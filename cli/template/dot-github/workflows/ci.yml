name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2t64 libudev1
      - uses: Swatinem/rust-cache@v2
      - run: cargo fmt --check
      - run: cargo clippy --all-targets -- -D warnings
      - run: cargo test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: pictures-${{ matrix.os }}
          path: tests/expected
