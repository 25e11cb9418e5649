name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.command }}
    runs-on: ubuntu-latest
    # The system that ./run names its packages for: g++ 12, fmt 9 and Catch2 2.
    container: debian:bookworm
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        command: [format --check, docs, test, lint, headers, consumers, sanitize, threads, newest]
    env:
      BESET_CMAKE_ARGS: -DBESET_WERROR=ON
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - if: matrix.command == 'newest' || matrix.command == 'docs'
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: ./run ${{ matrix.command }}
