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

first_score() { grep -A1 '"score"' | awk -v name="$1" '/[0-9]/ { sum += $1; games++ } END { print name, sum / games }'; }

# A puzzle's first line names the side that must solve it, and the enemy.
puzzles() {
  for puzzle in eval/puzzles/*.toml; do
    read -r _ _ side _ enemy <"$puzzle"
    agents=(commander "$enemy")
    [ "$side" = first, ] || agents=("$enemy" commander)
    for seed in {1879..1888}; do
      "$sandtable" battle "$puzzle" "${agents[@]}" --seed "$seed" --json
    done | first_score "$(basename "$puzzle" .toml)" | awk -v side="$side" '{ print $1, side == "first," ? $2 : 1 - $2 }'
  done
}

campaigns() {
  for campaign in scruby-highlands tafelblitz-bridgehead sword-valley; do
    for seed in {1879..1898}; do
      "$sandtable" campaign "$campaign" --agent commander:level=2 --agent commander:level=2 --seed "$seed" |
        grep -oE '^.* wins the campaign|^The campaign is drawn'
    done | sort | uniq -c
  done
}

figure puzzles puzzles
match built-in-zero $built_in --agent commander --agent zero:level=4 --pairs 4
match unseen-zero $written $generated --agent commander --agent zero:level=4 --pairs 2
match built-in-mcts $built_in --agent commander --agent mcts:level=4 --pairs 2
match unseen-mcts $written $generated --agent commander --agent mcts:level=4 --pairs 1
for step in 2:40 3:20 4:8 5:4; do
  level="${step%:*}"
  match "level-$level" $small --agent "commander:level=$level" --agent "commander:level=$((level - 1))" --pairs "${step#*:}"
done
for trick in crest camp snatch mass kite; do
  match "trick-$trick" $small --agent "exec:python3 eval/tests/trials/exploit.py $trick" --agent commander --pairs 2
done
figure best-reply python3 scripts/best_reply.py "$sandtable" ${small//--scenario=/}
figure pace "$sandtable" bench $small --agent commander --agent zero:level=4 --agent mcts:level=4
figure large "$sandtable" bench --scenario tafelblitz-kampfgruppe --agent commander --agent zero:level=4 --agent mcts:level=4
for book in shieldwall musket patrol; do
  battles=$("$sandtable" list scenarios | grep -oE "^$book-[a-z-]+" | sed 's/^/--scenario=/')
  battles+=" $(on random:$book:{1879,1880,1881})"
  match "$book-greedy" $battles --agent commander:threads=1 --agent greedy --pairs 8
  match "$book-mcts" $battles --agent commander:threads=1 --agent mcts:sims=320 --pairs 4
done
for scenario in $("$sandtable" list scenarios | grep -oE '^((scruby|tafelblitz|sword|shieldwall|musket|patrol)-[a-z-]+|bungstarter)'); do
  figure "balance-$scenario" python3 -B scripts/balance.py "$sandtable" "$scenario" 40
done
figure campaigns campaigns
