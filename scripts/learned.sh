#!/usr/bin/env bash
# Makes the networks' figures in docs/benchmarks.md, one file each, in results/learned or
# the folder given. A stopped run goes on where it left off.
set -euo pipefail
cd "$(dirname "$0")/.."
results="${1:-results/learned}"
source scripts/figure.sh

declare -A smallest=([scruby]=scruby-outpost [tafelblitz]=tafelblitz-crossroads [sword]=sword-skirmish)

# The mean over all of a match's scenarios, with its interval.
pooled() {
  local penta
  penta=$("$sandtable" --json tournament --seed 1879 "$@" | python3 -c '
import json, sys
print(*map(sum, zip(*(one["penta"] for one in json.load(sys.stdin)["pairings"]))), sep=",")')
  "$sandtable" stats --penta "$penta"
}

policy=(--agent policy --agent doctrine)
match policy-small $small "${policy[@]}" --pairs 1000
match policy-middling $(on scruby-{column,square,rivals} sword-{column,pass,convoy}) "${policy[@]}" --pairs 300
match policy-large $(on tafelblitz-{breakthrough,river} sword-square bungstarter) "${policy[@]}" --pairs 150
match policy-kampfgruppe --scenario tafelblitz-kampfgruppe "${policy[@]}" --pairs 60

for rules in scruby tafelblitz sword; do
  name="${smallest[$rules]}"
  figure "generated-$rules" pooled $(on "random:$rules:"{1001..1040}) "${policy[@]}" --pairs 10
  match "named-$rules" --scenario "$name" --gauntlet --agent policy $(doctrines "$name") --pairs 150
done

match zero-doctrine $small --agent zero:level=4,threads=1 --agent doctrine --pairs 30
match zero-level-4 $small --agent zero:level=4,threads=1 --agent mcts:level=4,threads=1 --pairs 30
match level-2 $small --agent zero:level=2 --agent zero:level=1 --pairs 200
match level-3 $small --agent zero:level=3,threads=1 --agent zero:level=2 --pairs 100
match level-4 $small --agent zero:level=4,threads=1 --agent zero:level=3,threads=1 --pairs 30

figure pace "$sandtable" bench --scenario tafelblitz-kampfgruppe --agent zero:level=4
figure forward scripts/training.sh run --quiet --release --locked --features sandtable/train --example forward
