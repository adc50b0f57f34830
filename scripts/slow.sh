#!/usr/bin/env bash
# The checks and measurements that take too long for scripts/test.sh, which must have been run once.
# Name the parts to run, or none for all: soaks, trainer, site, wheel, packages, line-ends, coverage, figures.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/venv.sh
export PYO3_PYTHON="$python" PYTHONDONTWRITEBYTECODE=1

# The ordinary tests' conformance suite and fuzzer at length, and every test that they pass over.
soaks() {
  SANDTABLE_GAMES="${SANDTABLE_GAMES:-250}" cargo test --workspace --locked --test conformance
  SANDTABLE_BOOKS="${SANDTABLE_BOOKS:-1200}" cargo test --workspace --locked --test book
  SANDTABLE_FUZZ="${SANDTABLE_FUZZ:-4}" cargo test --workspace --locked --test fuzz
  cargo test --workspace --locked --tests -- --ignored --skip coverage
}

trainer() {
  scripts/training.sh test --workspace --features sandtable-training/train --test trainer --locked
}

# The site is built, and played in Chromium and Firefox.
site() {
  source scripts/install.sh
  has "${FIREFOX:-firefox}" firefox-esr || install firefox-esr
  scripts/site.sh "$target/site/built"
  SITE="$target/site/built" SANDTABLE="$target/debug/sandtable" node --test site/tests/*.test.js
}

# The Python tests again, of the package as pip installs it.
wheel() {
  rm -rf "$target/wheels"
  "$python" -m maturin build --quiet --locked --profile dev --out "$target/wheels"
  pip_install --force-reinstall --no-deps "$target"/wheels/*.whl
  SANDTABLE="$target/debug/sandtable" "$python" -m pytest --quiet -m ''
}

# The crates and the source distribution are packed, installed from those packages alone, and tried.
packages() {
  local folder crate patches=()
  folder="$(mktemp -d)"
  cargo package --quiet --workspace --locked --no-verify --allow-dirty --target-dir "$folder"
  for crate in "$folder"/package/*.crate; do
    tar -xzf "$crate" -C "$folder"
    crate="$(basename "$crate" .crate)"
    [[ $crate != sandtable-[a-z]* ]] ||
      patches+=("--config=patch.crates-io.${crate%-*}.path='$folder/$crate'")
  done
  cargo install --quiet --debug --path "$folder"/sandtable-[0-9]* --root "$folder" "${patches[@]}" \
    --target-dir "$target/packages"
  scripts/smoke.sh "$folder/bin/sandtable"

  "$python" -m maturin sdist --out "$folder"
  "$python" -m venv "$folder/venv"
  CARGO_TARGET_DIR="$target/packages" PYO3_PYTHON="$folder/venv/bin/python" "$folder/venv/bin/pip" install --quiet \
    --config-settings=build-args=--profile=dev "$folder"/sandtable-*.tar.gz
  scripts/smoke.sh "$folder/venv/bin/sandtable"
  rm -rf "$folder"
}

# A copy with Windows line ends and no links must build, and play the same games.
line-ends() {
  local copy="$target/line-ends/source" windows plain
  rm -rf "$copy" && mkdir -p "$copy"
  tar --exclude=./{.git,lobby/rules,node_modules,results,target} -cf - . | tar -xmf - -C "$copy"
  grep -rIlZ '' "$copy" | xargs -0 perl -pi -e 's/\n/\r\n/'
  (cd "$copy" && CARGO_TARGET_DIR=.. cargo build --quiet --locked \
    --config=profile.dev{,.package.sandtable-{engine,agents}}.opt-level=0)
  games() {
    "$1/debug/sandtable" --json tournament --pairs 1 --agent policy --agent mcts:sims=2 \
      --scenario={scruby-outpost,tafelblitz-crossroads,sword-skirmish,random:scruby:1} | grep '"digest"'
  }
  windows="$(games "$copy/..")"
  plain="$(games "$target")"
  [ "$windows" = "$plain" ]
  echo "With either line ends: $plain"
}

coverage() { cargo test --workspace --locked --lib coverage -- --ignored --nocapture; }

# Figures that are in results/ already are kept: delete it to measure afresh.
figures() {
  for script in figures search commander learned python; do "scripts/$script.sh"; done
}

[ $# != 0 ] || set -- soaks trainer site wheel packages line-ends coverage figures
for part; do
  case "$part" in
    soaks | trainer | site | wheel | packages | line-ends | coverage | figures) "$part" ;;
    *) echo "There is no part called $part." >&2 && exit 2 ;;
  esac
done
