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

# A use of the network becomes the commander's habit only if it wins such a test.
unseen=$(on random:{scruby,tafelblitz,sword,shieldwall,musket,patrol}:{3001..3008})
for uses in orders+values plans games; do
  figure "commander-$uses" pooled $unseen --sprt 0,50 --out "$results/$uses.db" \
    --agent "commander:games=64,network=$uses" --agent commander:games=64,network=off
done
figure commander-times "$sandtable" bench $(on random:{scruby,tafelblitz,sword,shieldwall,musket,patrol}:{3001..3003}) \
  --agent=commander:games=64,network={off,orders+values,plans,games}
equal=(--agent commander:games=56 --agent commander:games=64,network=off)
figure equal-time pooled $(on random:{scruby,tafelblitz,sword,shieldwall,musket,patrol}:{3011..3018}) "${equal[@]}" --pairs 3
figure equal-times "$sandtable" bench $(on random:{scruby,tafelblitz,sword,shieldwall,musket,patrol}:{3011..3013}) "${equal[@]}"
match kampfgruppe $(on tafelblitz-kampfgruppe) --agent=commander:level=3,threads=1,network={on,off} --pairs 20
match kampfgruppe-all $(on tafelblitz-kampfgruppe) --agent=commander:level=3,threads=1,network={on+games+plans,on} --pairs 37

fine_tune() {
  scripts/training.sh run --quiet --release --locked --features sandtable/train --bin sandtable -- \
    train --from shipped --battles 24 --pairs 100 --threads 1 "$@"
}
fine_tuned() {
  fine_tune --rules musket --generations 10 --out "$results/musket"
  pooled $(on random:musket:{1001..1100}) --agent "policy:model=$results/musket/best.safetensors" "${policy[@]}" --pairs 3
  local own=(--scenario app/tests/samples/sword-scenario-1.toml)
  fine_tune "${own[@]}" --generations 6 --out "$results/own"
  tournament "${own[@]}" --agent "policy:model=$results/own/best.safetensors" "${policy[@]}" --pairs 500
}
figure fine-tuned fine_tuned

figure chances cargo run --quiet --release --locked --example calibrate -- policy 50
figure forward scripts/training.sh run --quiet --release --locked --features sandtable/train --example forward
