#!/bin/sh
# Makes .venv with a Python that every dependency has wheels for, or says in one sentence why it cannot.
set -eu

refuse() {
  echo "$1" >&2
  exit 1
}

newest=14 # of Python 3
case "$(uname -s) $(uname -m)" in
"Linux x86_64" | "Linux aarch64")
  getconf GNU_LIBC_VERSION 2>/dev/null | awk -F '[ .]' '{ new = $2 > 2 || $3 >= 28 } END { exit !new }' ||
    refuse "evalconsole needs a Linux with glibc 2.28 or later, which Alpine lacks: use Docker Compose here."
  ;;
"Darwin arm64")
  macos=$(sw_vers -productVersion | cut -d. -f1)
  [ "$macos" -ge 13 ] || refuse "evalconsole needs macOS 13 or later."
  [ "$macos" -ge 14 ] || newest=13
  ;;
Darwin*) refuse "evalconsole does not install on an Intel Mac: use Docker Compose here." ;;
*) refuse "make cannot set evalconsole up on $(uname -sm): docs/configuration.md names the supported systems." ;;
esac

usable="import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))"
for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
  if "$python" -c "$usable" 2>/dev/null; then
    "$python" -m venv --clear .venv && exit
    rm -rf .venv
    exit 1
  fi
done
[ -z "${PYTHON:-}" ] || refuse "$PYTHON is not a Python from 3.11 to 3.$newest with its venv module."
command -v uv >/dev/null ||
  refuse "evalconsole needs a Python from 3.11 to 3.$newest with its venv module: install one, or install uv, which fetches it."
uv venv --clear --seed --python 3.13 .venv
