#!/usr/bin/env bash
# Lints and tests; scripts/slow.sh has the checks that take longer. It needs Rust, and fetches the
# rest: rustfmt, clippy, the packages in the lock files and python/requirements.txt and, where there
# is apt-get, Node.js, Python and Chromium. CHROMIUM names another browser.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/install.sh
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
"$python" -m ruff format --no-cache --check examples python scripts eval/tests
"$python" -m ruff check --no-cache examples python scripts eval/tests
"$python" -m mypy --cache-dir "$target/mypy" examples python/sandtable scripts
scripts/training.sh clippy --workspace --all-targets --all-features --locked -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --workspace --lib --no-deps --locked

# Everything but the trainer is tested as it is shipped: without libtorch. One build serves the tests
# in Rust, in the browser and in Python.
cargo build --workspace --all-targets --locked
cargo test --workspace --locked
export SANDTABLE="$target/debug/sandtable"
npm test
rm -rf "$target/package"
mkdir "$target/package"
cp -R python/sandtable "$target/package"
for library in "$target"/debug/lib_core.{so,dylib}; do
  [ ! -e "$library" ] || cp "$library" "$target/package/sandtable/_core.abi3.so"
done
PYTHONPATH="$target/package" "$python" -m pytest --quiet
