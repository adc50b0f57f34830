# What the scripts that make figures share. Source it with `results` set to a folder.
# SANDTABLE names a binary that is built already.
mkdir -p "$results"
[ -n "${SANDTABLE:-}" ] || cargo build --release --locked
sandtable="${SANDTABLE:-${CARGO_TARGET_DIR:-target}/release/sandtable}"

figure() {
  local file="$results/$1.txt"
  shift
  if [ ! -e "$file" ]; then
    "$@" >"$file.part"
    mv "$file.part" "$file"
  fi
  printf '\n== %s\n' "$file"
  cat "$file"
}

# Nothing was tuned on this seed.
tournament() { "$sandtable" tournament --seed 1879 "$@"; }

# The doctrines that suit either side of a scenario, as flags.
doctrines() { "$sandtable" list agents --scenario "$1" | grep -oE '^doctrine:[a-z-]+' | sed 's/^/--agent=/'; }

# Each game is kept as it ends.
match() {
  local name="$1"
  shift
  figure "$name" tournament --out "$results/$name.db" "$@"
}

on() { printf -- '--scenario=%s ' "$@"; }
small=$(on scruby-outpost tafelblitz-crossroads sword-skirmish)
