name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  tag:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: grep -F "VERSION = \"${GITHUB_REF_NAME#v}\"" amber_sheet/program/version.py

  deb:
    needs: tag
    runs-on: ubuntu-24.04
    # A .deb needs a C library no older than its builder's.
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends python3-venv libpython3.11 binutils xvfb xauth xdotool openbox
          python3 packaging/launch.py test -q
          .venv/bin/pip install -c packaging/constraints.txt -e ".[bundle]"
      - run: .venv/bin/python packaging/build.py
        env:
          DEBEMAIL: ${{ github.repository_owner }}@users.noreply.github.com
      - run: |
          apt-get install -y ./dist/*.deb
          xvfb-run -a packaging/smoke.sh resources/example.amber
      - uses: actions/upload-artifact@v7
        with:
          name: deb
          path: dist/*.deb

  windows:
    needs: tag
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - run: sudo apt-get update && sudo apt-get install -y debootstrap debian-archive-keyring
      - run: sudo env "PATH=$PATH" packaging/windows.sh
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: dist/*.exe

  mac:
    needs: tag
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install -c packaging/constraints.txt -e ".[bundle]"
      - run: python packaging/build.py
      - run: dist/amber-sheet/amber-sheet pdf resources/example.amber -o example.pdf
      - uses: actions/upload-artifact@v7
        with:
          name: mac
          path: dist/*.zip

  publish:
    needs: [deb, windows, mac]
    # Whatever did build.
    if: ${{ !cancelled() && contains(needs.*.result, 'success') }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft
          gh release upload "$GITHUB_REF_NAME" ./* --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
