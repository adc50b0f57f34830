#!/usr/bin/env bash
# Makes Python's figures in docs/benchmarks.md, one file each, in results/python or the folder given.
# The package is installed from this repository's last commit, by its git URL, and run from elsewhere.
set -euo pipefail
cd "$(dirname "$0")/.."
root="$PWD" results="$(realpath -m "${1:-results/python}")"
source scripts/venv.sh
SANDTABLE="$target/venv/bin/sandtable"
source scripts/figure.sh

install() {
  pip_install --requirement python/requirements.txt chess
  pip_install --force-reinstall --no-deps "git+file://$root"
  "$sandtable" --version
}

figure install install
cd "$results"
figure batch "$python" "$root/scripts/batch.py"
figure ppo "$python" "$root/examples/ppo.py"
figure connect-four "$python" "$root/scripts/equal_time.py" connect-four 2000 100
figure connect-four-uct "$python" "$root/scripts/equal_time.py" connect-four 2000 100 uct
figure outpost "$python" "$root/scripts/equal_time.py" scruby-outpost 50 10
figure rates "$python" "$root/scripts/rates.py"
