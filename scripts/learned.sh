#!/usr/bin/env bash
# Makes the network's figures in docs/benchmarks.md, one file each, in results/learned or
# the folder given. A stopped run goes on where it left off.
set -euo pipefail
cd "$(dirname "$0")/.."
results="${1:-results/learned}"
source scripts/figure.sh

# The mean over all of a match's scenarios, with its interval.
pooled() {
  local penta
  penta=$("$sandtable" --json tournament --seed 1879 "$@" | python3 -c '
import json, sys
print(*map(sum, zip(*(one["penta"] for one in json.load(sys.stdin)["pairings"]))), sep=",")')
  "$sandtable" stats --penta "$penta"
}

policy=(--agent policy --agent doctrine)
for rules in scruby tafelblitz sword shieldwall musket patrol; do
  figure "generated-$rules" pooled $(on "random:$rules:"{1001..1040}) "${policy[@]}" --pairs 10
done
match policy-small $small "${policy[@]}" --pairs 1000
match policy-large $(on tafelblitz-kampfgruppe bungstarter) "${policy[@]}" --pairs 40
match zero-equal-time $small --agent zero:ms=2 --agent mcts:ms=2 --pairs 100

figure chances cargo run --quiet --release --locked --example calibrate -- policy 50
figure forward scripts/training.sh run --quiet --release --locked --features sandtable/train --example forward
