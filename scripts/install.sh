# Finds programs, and installs them where there is apt-get. Source it.
install() {
  command -v apt-get >/dev/null || { echo "Install $1, and run this again." >&2; exit 1; }
  local sudo=()
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

has() {
  for name; do command -v "$name" >/dev/null && return; done
  return 1
}
