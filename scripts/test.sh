#!/usr/bin/env bash
# Lints and tests everything. It adds rustfmt and clippy to the toolchain if they are missing, and
# cargo fetches the crates in Cargo.lock. Nothing else is installed.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

cargo fmt --all --check
cargo clippy --workspace --all-targets --locked -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --workspace --lib --no-deps --locked
cargo test --workspace --locked
