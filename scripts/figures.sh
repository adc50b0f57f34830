#!/usr/bin/env bash
# Makes the figures of docs/benchmarks.md, one file each, in results/ or the folder given.
# A figure that is already there is kept, so a stopped run goes on where it left off.
set -euo pipefail
cd "$(dirname "$0")/.."
results="${1:-results}"
source scripts/figure.sh

built_in=()
for name in outpost column square rivals; do built_in+=(--scenario "scruby-$name"); done
generated=()
for seed in $(seq 1001 1020); do generated+=(--scenario "random:scruby:$seed"); done
doctrines=()
for name in horns rush ambush firing-line square flying-column; do doctrines+=(--agent "doctrine:$name"); done

figure speed "$sandtable" bench --scenario={scruby-outpost,tafelblitz-{crossroads,kampfgruppe},sword-skirmish,bungstarter}
# EARLIER names a binary of 865bdd3, to compare with.
figure ratios python3 -B scripts/speed.py "$sandtable" ${EARLIER:+"$EARLIER"}
figure baselines tournament "${built_in[@]}" --agent doctrine --agent greedy --agent random
figure balance tournament "${built_in[@]}" --agent doctrine --agent doctrine --pairs 1000
figure doctrines tournament "${built_in[@]}" --gauntlet --agent doctrine "${doctrines[@]}" --pairs 200
figure generated tournament "${generated[@]}" --agent doctrine --agent greedy --agent random --pairs 20

tafelblitz=()
for name in crossroads kampfgruppe breakthrough river; do tafelblitz+=(--scenario "tafelblitz-$name"); done
generated=()
for seed in $(seq 1001 1020); do generated+=(--scenario "random:tafelblitz:$seed"); done

figure tafelblitz-baselines tournament "${tafelblitz[@]}" --agent doctrine --agent greedy --agent random
figure tafelblitz-balance tournament "${tafelblitz[@]}" --agent doctrine --agent doctrine --pairs 300
figure tafelblitz-generated tournament "${generated[@]}" --agent doctrine --agent greedy --agent random --pairs 10

sword=(--scenario bungstarter)
for name in skirmish column pass convoy square; do sword+=(--scenario "sword-$name"); done

figure sword-baselines tournament "${sword[@]}" --agent doctrine --agent greedy --agent random
figure sword-balance tournament "${sword[@]}" --agent doctrine --agent doctrine --pairs 300
figure stories tournament $(on scruby-{isandlwana,intombe} tafelblitz-{ponyri,korsun} sword-{rorkes-drift,saran-sar}) \
  --gauntlet --agent doctrine --agent greedy --agent random --pairs 50

figure sequential cargo test --quiet --locked --workspace --lib simulation -- --include-ignored --nocapture
figure limits python3 -B scripts/limits.py "$sandtable"
figure storage python3 -B scripts/storage.py "$sandtable"
figure anchors python3 -B scripts/anchors.py "$sandtable" 16
figure plans "$sandtable" plans scruby-outpost --side Zulu --out "$results/plans"
for name in horns farm overwatch survival; do
  figure "study-$name" "$sandtable" study "studies/$name.toml" --out "$results/$name"
done
