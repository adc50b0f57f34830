#!/usr/bin/env bash
# Lints and tests everything. It needs Rust, and fetches the rest: rustfmt, clippy, the packages in
# the lock files and python/requirements.txt and, where there is apt-get, Node.js, Python and
# Chromium. CHROMIUM names another browser.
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
source scripts/venv.sh
pip_install --requirement python/requirements.txt
export PYO3_PYTHON="$python" PYTHONDONTWRITEBYTECODE=1

cargo fmt --all --check
npm run --silent lint
"$python" -m ruff format --no-cache --check examples python scripts
"$python" -m ruff check --no-cache examples python scripts
"$python" -m mypy --cache-dir "$target/mypy" examples python/sandtable scripts
scripts/training.sh clippy --workspace --all-targets --all-features --locked -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --workspace --lib --no-deps --locked

# Everything but the trainer is tested as it is shipped: without libtorch.
cargo test --workspace --locked
SANDTABLE="$target/debug/sandtable" npm test
scripts/training.sh test --workspace --features sandtable-training/train --test trainer --locked

# The Python tests are of the installed wheel.
rm -rf "$target/wheels"
"$python" -m maturin build --quiet --locked --profile dev --out "$target/wheels"
pip_install --force-reinstall --no-deps "$target"/wheels/*.whl
SANDTABLE="$target/debug/sandtable" "$python" -m pytest --quiet
