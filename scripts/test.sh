#!/usr/bin/env bash
# Lints and tests everything. It needs Rust, and fetches the rest: rustfmt, clippy, the packages in
# the lock files, ruff, mypy and, where there is apt-get, Node.js, Python and Chromium. CHROMIUM
# names another browser.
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
has ps || install procps
python3 -c 'import ensurepip' 2>/dev/null || install python3 python3-venv
npm ci --no-audit --no-fund
target="${CARGO_TARGET_DIR:-target}"
python="$target/venv/bin/python"
"$python" -m pip --version >/dev/null 2>&1 || python3 -m venv --clear "$target/venv"
"$python" -m pip install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0

cargo fmt --all --check
npm run --silent lint
"$python" -m ruff format --no-cache --check examples scripts
"$python" -m ruff check --no-cache examples scripts
"$python" -m mypy --strict --cache-dir "$target/mypy" examples scripts
cargo clippy --workspace --all-targets --locked -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --workspace --lib --no-deps --locked
cargo test --workspace --locked
SANDTABLE="$(cd "$target" && pwd)/debug/sandtable" npm test
