#!/usr/bin/env bash
# Installs libtorch, and builds Sandtable with the trainer. It needs Python 3.11 or later, and
# about 6 GB, most of it for CUDA. LIBTORCH names a libtorch 2.11 that you have already.
#
# Given arguments, it runs cargo with them instead, where it can find libtorch.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/venv.sh

if [ -z "${LIBTORCH:-}" ]; then
  pip_install torch==2.11.0
  LIBTORCH="$("$python" -c 'import sysconfig; print(sysconfig.get_path("platlib"))')/torch"
fi
export LIBTORCH
export LD_LIBRARY_PATH="$LIBTORCH/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export DYLD_FALLBACK_LIBRARY_PATH="$LIBTORCH/lib"

[ $# = 0 ] || exec cargo "$@"
cargo build --release --locked --package sandtable --features train
echo "Now $target/release/sandtable can train. It needs $LIBTORCH to stay where it is." >&2
