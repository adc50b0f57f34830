#!/usr/bin/env bash
# Makes search's figures in docs/benchmarks.md, one file each, in results/search or the folder given.
# A stopped run goes on where it left off. PYTHON names a Python that has OpenSpiel, if the
# tests' does not serve.
set -euo pipefail
cd "$(dirname "$0")/.."
results="${1:-results/search}"
source scripts/figure.sh

# A gauntlet would rate nothing against its own neighbour, so each step is a match.
step() { match "$1-$2" $small --agent "mcts:$1=$2,threads=1" --agent "mcts:$1=$3,threads=1" --pairs "$4"; }

against_doctrine() {
  local name="$1" pairs="$2"
  shift 2
  match "$name" $(on "$@") --agent mcts:sims=32 --agent doctrine --pairs "$pairs"
}

figure openspiel "${PYTHON:-${CARGO_TARGET_DIR:-target}/venv/bin/python}" scripts/openspiel.py "$sandtable" 50
figure pace "$sandtable" bench --scenario tafelblitz-kampfgruppe --agent mcts:level=4
figure threads "$sandtable" bench $small $(printf -- '--agent=mcts:sims=1024,threads=%s ' 1 2 1 2)

match small $small --agent mcts:sims=256 --agent doctrine --pairs 30
step level 2 1 200
step level 3 2 100
step level 4 3 30
step sims 256 64 20

against_doctrine scruby 15 scruby-{column,square,rivals} random:scruby:{1001,1002}
against_doctrine sword 5 sword-{column,pass,convoy,square} bungstarter random:sword:{1001,1002}
against_doctrine tafelblitz 5 tafelblitz-{breakthrough,river} random:tafelblitz:{1001,1002}

figure tests cargo test --quiet --locked --workspace --test harness -- --include-ignored --nocapture in_pig puzzles shuffles
