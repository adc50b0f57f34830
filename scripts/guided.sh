#!/usr/bin/env bash
# Builds target/release/sandtable with profile-guided optimisation. It plays the same games, faster.
# Any arguments go to `cargo build`.
#
# It needs the llvm-profdata of Rust's own LLVM: `rustup component add llvm-tools`, or LLVM_PROFDATA.
set -euo pipefail
cd "$(dirname "$0")/.."
target="$(realpath -m "${CARGO_TARGET_DIR:-target}")"
work="$target/guided" sandtable="$target/release/sandtable"
profdata="${LLVM_PROFDATA:-$(rustc --print target-libdir)/../bin/llvm-profdata}"
"$profdata" merge --help >/dev/null || { echo "Run: rustup component add llvm-tools" >&2 && exit 1; }
rm -rf "$work" && mkdir -p "$work"

# Only our own crates get the flag, so the others are compiled once.
build() {
  printf '#!/usr/bin/env bash\nexec "$@" %q\n' "$1" >"$work/rustc"
  chmod +x "$work/rustc"
  cargo clean --quiet --release --package sandtable-engine
  RUSTC_WORKSPACE_WRAPPER="$work/rustc" cargo build --release --locked --package sandtable "${@:2}"
}

build "-Cprofile-generate=$work/counts" "$@"
# The battles are generated ones, so that no built-in scenario's benchmark is flattered.
for rules in scruby tafelblitz sword shieldwall musket patrol; do
  battles=("--scenario=random:$rules:"{501,502})
  "$sandtable" bench "${battles[@]}" >/dev/null
  "$sandtable" tournament --threads 1 --pairs 1 "${battles[@]}" \
    --agent commander:level=3 --agent zero:level=3 >/dev/null
done
"$sandtable" bench --scenario connect-four >/dev/null
"$profdata" merge --output "$work/profile" "$work/counts"
build "-Cprofile-use=$work/profile" "$@"
