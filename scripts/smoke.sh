#!/usr/bin/env bash
# Has an installed Sandtable play away from the checkout, and checks that it plays the stored games.
# The arguments are its command, such as `sandtable` or `python -m sandtable`.
set -euo pipefail
folder="$(mktemp -d)"
trap 'cd / && rm -rf "$folder"' EXIT
cd "$folder"
"$@" battle sword-skirmish commander:level=2 policy --record game.json | tail -n 1
"$@" replay game.json --verify
"$@" --json bench --scenario={scruby-outpost,tafelblitz-crossroads,sword-skirmish} >bench.json
[ "$(grep -c '"as_stored": true' bench.json)" = 3 ] || { echo "It plays other games here." >&2 && exit 1; }
echo "It plays the stored games."
