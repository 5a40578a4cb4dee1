name: check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/gatherscope/ccache
            ~/.cache/gatherscope/lint
          key: linux-${{ github.sha }}
          restore-keys: linux-
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/gatherscope-*.tar.gz

  sanitizers:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      matrix:
        kind: [address, thread]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: ./dev sanitize ${{ matrix.kind }}

  # On macOS and Windows, the layers whose tests need no X display and no OpenGL.
  macos:
    runs-on: macos-14
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: ./dev test tensor cpu ops script torch advice lesson scene publish
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/gatherscope-*.tar.gz

  windows:
    runs-on: windows-2022
    timeout-minutes: 90
    defaults:
      run:
        shell: cmd /C call {0}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: third_party/environment.yml
          environment-name: gatherscope
          init-shell: cmd.exe
      - run: cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release "-DCMAKE_PREFIX_PATH=%CONDA_PREFIX%/Library"
      - run: cmake --build build --target gatherscope test_tensor test_cpu test_ops test_script test_torch test_scene
      - run: ctest --test-dir build --output-on-failure -R "^(tensor|cpu|ops|script|torch|scene)$"
      - run: cmake --install build --prefix installed
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: installed
