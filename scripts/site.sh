#!/usr/bin/env bash
# Builds the static site in FOLDER, which must be new, empty, or an earlier build. docs/site.md says how
# to host it. It fetches Rust's WebAssembly target and wasm-bindgen, if it has to.
set -euo pipefail
[ $# = 1 ] || { echo "Usage: scripts/site.sh FOLDER" >&2 && exit 2; }
mkdir -p "$1"
out="$(cd "$1" && pwd)"
if [ -n "$(ls "$out")" ] && ! grep -qs '^// The service worker' "$out/offline.js"; then
  echo "$out holds other files. Name a new folder." >&2 && exit 2
fi
cd "$(dirname "$0")/.."
mkdir -p "${CARGO_TARGET_DIR:-target}"
target="$(cd "${CARGO_TARGET_DIR:-target}" && pwd)"
wasm=wasm32-unknown-unknown

# The tool must be of just the version that the program is built with.
bindgen="$(cargo pkgid --locked wasm-bindgen | sed 's/.*@//')"
export PATH="$target/tools/bin:$PATH"
[ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] ||
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo install wasm-bindgen-cli --version "=$bindgen" \
    --bin wasm-bindgen --root "$target/tools" --target-dir "$target/tools/build"

has_target() { [ -d "$(rustc --print target-libdir --target $wasm)" ]; }
if ! has_target; then
  # Where rustup has no such target, conda-forge has a whole toolchain.
  [ -d "$target/wasm-rust" ] || rustup target add $wasm ||
    micromamba create --yes --prefix "$target/wasm-rust" --channel conda-forge rust=1.92 rust-std-$wasm=1.92
  has_target || export PATH="$target/wasm-rust/bin:$PATH"
fi

# The program is to say nothing of the machine that built it.
flags=(-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=8388608
  "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$(rustc --print sysroot)=rust")
CARGO_ENCODED_RUSTFLAGS="$(IFS=$'\x1f' && echo "${flags[*]}")" \
  cargo build --locked --profile site --target $wasm --target-dir "$target/site" --package sandtable-site

# All but the root's few files go in a folder that is named for their contents, so versions never mix.
files="$target/site/files"
rm -rf "$files" && mkdir "$files"
cp -R app/web/. session/src/drawing/map.css "$files"
cp -R site/web/. "$files"
wasm-bindgen "$target/site/$wasm/site/sandtable_site.wasm" --target web --no-typescript \
  --remove-name-section --remove-producers-section --out-dir "$files/workers" --out-name core
gzip -9 --no-name <"$files/workers/core_bg.wasm" >"$files/sandtable.bin"
rm "$files"/workers/{core_bg.wasm,core.d.ts,messages.js} "$files"/{,campaign/}types.js
list() { (cd "$files" && find . -type f | cut -c3- | LC_ALL=C sort); }
version="v-$( (cat site/head.html && cd "$files" && list | xargs cat) | cksum | cut -d' ' -f1)"

at_root=(manifest.json icon-192.png icon-512.png)
earlier="$(sed -n 's/^const \[VERSION, FILES\] = \["\(v-[0-9]*\)".*/\1/p' "$out/offline.js" 2>/dev/null || true)"
rm -rf "${out:?}/$version" ${earlier:+"$out/$earlier"}
(cd "$files" && mv "${at_root[@]}" "$out" && rm index.html offline.js)
cp -R "$files" "$out/$version"
sed -E -e '/<meta charset/r site/head.html' -e 's/(href|src)="/&@version\//' app/web/index.html |
  sed "s/@version/$version/" >"$out/index.html"
sed -e "s/@version/$version/" -e "s|@files|${at_root[*]} $(list | sed "s|^|$version/|" | xargs)|" \
  site/web/offline.js >"$out/offline.js"
echo "The site is in $out. To try it: python3 -m http.server --bind 127.0.0.1 --directory '$out'"
