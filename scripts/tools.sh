# What the scripts share. They set `root`, then source this. It keeps to bash 3, which is what macOS has.
# shellcheck shell=bash disable=SC2154

tools=$root/.tools
uv_release=0.13.15
# uv trusts only its own certificates unless told; older releases know the second name.
export UV_SYSTEM_CERTS=${UV_SYSTEM_CERTS:-1} UV_NATIVE_TLS=${UV_NATIVE_TLS:-1}

say() { printf '%s\n' "$*" >&2; }
die() { say "$*"; exit 1; }

# Sets `python`.
find_python() {
  for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      python=$("$python" -c 'import sys; print(sys.executable)')
      return
    fi
  done
  die "Fracas needs Python 3.11 or later, and there is none on PATH."
}

# Holds a lock until the script ends, however it ends. macOS has no flock command.
take_turn() {
  mkdir -p "$tools"
  exec 9>"$tools/setup.lock"
  "$python" -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX | fcntl.LOCK_NB)' 2>/dev/null && return
  say "Waiting for another setup to finish..."
  "$python" -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX)'
}

# Sets `uv`, installing it into .tools/ if it is not on PATH.
find_uv() {
  uv=$(command -v uv) && return
  uv=$tools/uv/bin/uv
  "$uv" --version >/dev/null 2>&1 && return
  say "Installing uv into .tools/..."
  find_pip
  rm -rf "$tools/uv"
  "$pip_python" -m pip install --quiet --disable-pip-version-check --only-binary :all: \
    --target "$tools/uv" "uv==$uv_release" >&2 || die "Could not install uv. Install it yourself, then run this again."
}

# Sets `pip_python`, a Python that has pip. Debian's has neither pip nor ensurepip until python3-venv is installed.
find_pip() {
  pip_python=$python
  "$python" -m pip --version >/dev/null 2>&1 && return
  "$python" -m ensurepip --version >/dev/null 2>&1 || install_ensurepip
  "$python" -m venv --clear "$tools/pip" >&2
  pip_python=$tools/pip/bin/python
}

install_ensurepip() {
  local package sudo=sudo
  command -v apt-get >/dev/null || die "This Python has no pip. Install pip or uv, then run this again."
  package=$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
  [ "$(id -u)" != 0 ] || sudo=
  say "This Python has no pip. Installing the system's $package..."
  $sudo apt-get update >&2 9>&- || true # It fails if any one source is down.
  $sudo apt-get install -y --no-install-recommends "$package" >&2 9>&- ||
    die "Run this, then try again: ${sudo:+sudo }apt-get install $package"
}
