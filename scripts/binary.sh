#!/usr/bin/env bash
# Builds and tries this system's binary, and packs it in FOLDER with its manual and licences.
set -euo pipefail
[ $# = 1 ] || { echo "Usage: scripts/binary.sh FOLDER" >&2 && exit 2; }
mkdir -p "$1"
out="$(cd "$1" && pwd)"
cd "$(dirname "$0")/.."
cargo build --release --locked --package sandtable
target="$(cd "${CARGO_TARGET_DIR:-target}" && pwd)"
system="$(rustc --print host-tuple)"
binary="$target/release/sandtable"
[[ $system != *windows* ]] || binary+=.exe
scripts/smoke.sh "$binary"

name="sandtable-$system"
rm -rf "${target:?}/$name" && mkdir "$target/$name"
cp -R "$binary" README.md CHANGELOG.md LICENSE-* docs examples studies "$target/$name"
tar -czf "$out/$name.tar.gz" -C "$target" "$name"
