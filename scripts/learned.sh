#!/usr/bin/env bash
# Makes the network's figures in docs/benchmarks.md, one file each, in results/learned or
# the folder given. A stopped run goes on where it left off.
set -euo pipefail
cd "$(dirname "$0")/.."
results="${1:-results/learned}"
source scripts/figure.sh

pooled() { python3 -B scripts/pooled.py "$sandtable" "$@"; }

policy=(--agent policy --agent doctrine)
for rules in scruby tafelblitz sword shieldwall musket patrol; do
  figure "policy-$rules" pooled $(on "random:$rules:"{1001..1100}) "${policy[@]}" $(doctrines "random:$rules:1001") --pairs 3
  figure "zero-$rules" pooled $(on "random:$rules:"{1001..1100}) --agent zero:ms=1 --agent mcts:ms=1 --pairs 2
done
match policy-small $small "${policy[@]}" --pairs 1000
match policy-large $(on tafelblitz-kampfgruppe bungstarter) "${policy[@]}" --pairs 40

figure chances cargo run --quiet --release --locked --example calibrate -- policy 50
figure forward scripts/training.sh run --quiet --release --locked --features sandtable/train --example forward
