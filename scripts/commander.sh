#!/usr/bin/env bash
# Makes the commander's figures in docs/benchmarks.md, one file each, in results/commander or the folder
# given. A stopped run goes on where it left off.
set -euo pipefail
cd "$(dirname "$0")/.."
results="${1:-results/commander}"
source scripts/figure.sh

built_in=$(on scruby-{outpost,column,square,rivals} tafelblitz-{crossroads,breakthrough,river} \
  sword-{skirmish,column,square,convoy,pass} bungstarter)
written=$(on eval/tests/trials/scenarios/*.toml)
generated=$(on random:{scruby,tafelblitz,sword}:{1879,1880,1881})

for rival in zero mcts; do
  match "built-in-$rival" $built_in --agent commander --agent "$rival:level=4" --pairs 4
  match "unseen-$rival" $written $generated --agent commander --agent "$rival:level=4" --pairs 2
done
for step in 2:40 3:30 4:15 5:8; do
  level="${step%:*}"
  match "level-$level" $small --agent "commander:level=$level" --agent "commander:level=$((level - 1))" --pairs "${step#*:}"
done
for trick in crest camp snatch mass kite; do
  match "trick-$trick" $written --agent "exec:python3 eval/tests/trials/exploit.py $trick" --agent commander --pairs 1
done
figure pace "$sandtable" bench --scenario tafelblitz-kampfgruppe $small --agent commander --agent zero:level=4 --agent mcts:level=4
