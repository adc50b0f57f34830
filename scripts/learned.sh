#!/usr/bin/env bash
# Makes the figures of docs/learned.md and the models' cards, one file each, in results/learned or
# the folder given. A stopped run goes on where it left off. SANDTABLE must be able to train.
set -euo pipefail
cd "$(dirname "$0")/.."
results="${1:-results/learned}"
[ -n "${SANDTABLE:-}" ] || scripts/training.sh
SANDTABLE="${SANDTABLE:-${CARGO_TARGET_DIR:-target}/release/sandtable}"
source scripts/figure.sh

declare -A smallest=([scruby]=scruby-outpost [tafelblitz]=tafelblitz-crossroads [sword]=sword-skirmish)
declare -A held_out=([scruby]=scruby-square [tafelblitz]=tafelblitz-breakthrough [sword]=sword-pass)

# Prints the file of a generation's model, after training as far as that if need be.
trained() {
  local rules="$1" width="$2" generation="$3"
  local run="$results/$rules-$width" file
  file="$run/models/$(printf %03d "$generation").safetensors"
  [ -e "$file" ] || "$sandtable" train --rules "$rules" --hold-out "${held_out[$rules]}" --threads 1 \
    --width "$width" --generations "$generation" --out "$run" >&2
  echo "$file"
}

# The mean over all of a match's scenarios, with its interval.
pooled() {
  local penta
  penta=$("$sandtable" --json tournament --seed 1879 "$@" | python3 -c '
import json, sys
print(*map(sum, zip(*(one["penta"] for one in json.load(sys.stdin)["pairings"]))), sep=",")')
  "$sandtable" stats --penta "$penta"
}

policy=(--agent policy --agent doctrine)
match policy-small $small "${policy[@]}" --pairs 2000
match policy-middling $(on scruby-{column,square,rivals} sword-{column,pass,convoy}) "${policy[@]}" --pairs 1000
match policy-large $(on tafelblitz-{breakthrough,river} sword-square bungstarter) "${policy[@]}" --pairs 300
match policy-kampfgruppe --scenario tafelblitz-kampfgruppe "${policy[@]}" --pairs 60

for rules in scruby tafelblitz sword; do
  name="${smallest[$rules]}"
  figure "generated-$rules" pooled $(on "random:$rules:"{1001..1040}) "${policy[@]}" --pairs 10
  match "named-$rules" --scenario "$name" --gauntlet --agent policy $(doctrines "$name") --pairs 300
  match "imitation-$rules" --scenario "$name" --agent policy --agent "policy:model=$(trained $rules 64 1)" --pairs 1000
done

match zero-equal-time $small --agent zero:ms=10 --agent mcts:ms=10 --pairs 100
match zero-doctrine $small --agent zero --agent doctrine --pairs 50
match zero-level-4 $small --agent zero:level=4,threads=1 --agent mcts:level=4,threads=1 --pairs 50
match level-2 $small --agent zero:level=2 --agent zero:level=1 --pairs 200
match level-3 $small --agent zero:level=3,threads=1 --agent zero:level=2 --pairs 100
match level-4 $small --agent zero:level=4,threads=1 --agent zero:level=3,threads=1 --pairs 30

for width in 32 128; do
  match "width-$width" --scenario scruby-outpost --pairs 300 \
    --agent "zero:ms=2,model=$(trained scruby $width 6)" --agent "zero:ms=2,model=$(trained scruby 64 6)"
done

figure pace "$sandtable" bench --scenario tafelblitz-kampfgruppe --agent zero:level=4
figure forward scripts/training.sh run --quiet --release --locked --features sandtable/train --example forward
