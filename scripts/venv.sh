# A Python environment of the project's own, in the build folder. Source it from the project's root.
mkdir -p "${CARGO_TARGET_DIR:-target}"
target="$(cd "${CARGO_TARGET_DIR:-target}" && pwd)"
python="$target/venv/bin/python"
"$python" -m pip --version >/dev/null 2>&1 || python3 -m venv --clear "$target/venv"

pip_install() { "$python" -m pip install --quiet --disable-pip-version-check "$@"; }
