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
