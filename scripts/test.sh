#!/usr/bin/env bash
# Lints and tests everything. It needs Rust and Node.js, and fetches the rest: rustfmt, clippy, the
# packages in the lock files and, where there is apt-get, Chromium. CHROMIUM names another browser.
set -euo pipefail
cd "$(dirname "$0")/.."

install() {
  command -v apt-get >/dev/null || { echo "Install $1, and run this again." >&2; exit 1; }
  local sudo=()
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

has() {
  for name; do command -v "$name" >/dev/null && return; done
  return 1
}

cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
has npm || install nodejs npm
has "${CHROMIUM:-chromium}" chromium-browser google-chrome || install chromium fonts-liberation
npm ci --no-audit --no-fund

cargo fmt --all --check
npm run --silent lint
cargo clippy --workspace --all-targets --locked -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --workspace --lib --no-deps --locked
cargo test --workspace --locked
SANDTABLE="$(cd "${CARGO_TARGET_DIR:-target}" && pwd)/debug/sandtable" npm test
