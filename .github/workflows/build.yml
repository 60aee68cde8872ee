name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, ubuntu-22.04]
        python: ["3.11", "3.12"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Lint
        if: runner.os == 'Linux'
        run: python build_scripts/run.py lint
      # These runners do not hold the real data, which may not be redistributed. With CI unset its tests skip.
      - name: Test, without the real data
        run: env -u CI python build_scripts/run.py test
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Build
        run: python build_scripts/run.py build
      - name: Self-test the Linux packages
        if: runner.os == 'Linux'
        run: bash build_scripts/check_installs.sh
      - name: Install and self-test on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item dist/*-setup.exe) /S
          & "$env:LOCALAPPDATA/Programs/EpiAge/epiage-cli.exe" selftest
      - uses: actions/upload-artifact@v4
        if: matrix.python == '3.12'
        with:
          name: EpiAge-${{ runner.os }}
          path: |
            dist/EpiAge-*
            dist/SHA256SUMS-*
