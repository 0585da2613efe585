#!/usr/bin/env bash
# Installs what the Makefile's targets lack: scripts/install.sh browsers|compiler|nodejs|linters
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }

debian() {
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Ubuntu has apt-get too, but not these packages.
is_debian() { grep -qsx 'ID=debian' /etc/os-release; }

browsers() {
  if ! is_debian; then
    echo "This is not Debian, so no browser is installed for you; see docs/install.md." >&2
    return
  fi
  debian chromium chromium-driver chromium-headless-shell chromium-sandbox firefox-esr \
    webkit2gtk-driver xvfb xauth bubblewrap fonts-dejavu-core iproute2
}

# On Linux, Go's race detector needs a C compiler.
compiler() {
  if is_debian; then
    debian gcc libc6-dev
  fi
}

nodejs() {
  if has node && has npm; then
    return
  elif is_debian; then
    debian nodejs npm
  else
    echo "Node.js and npm are needed; install them and try again." >&2
    return 1
  fi
}

# linter NAME VERSION GO-PACKAGE
linter() {
  if has "$1" || [[ -x .tools/bin/$1 ]]; then
    return
  fi
  echo "Installing $1 $2 into .tools"
  mkdir -p .tools/bin
  if has micromamba; then
    micromamba create -q -y -p "$PWD/.tools/$1" -c conda-forge "$1=$2"
    ln -sf "../$1/bin/$1" .tools/bin/
  else
    GOBIN=$PWD/.tools/bin go install "$3@v$2"
  fi
}

linters() {
  linter golangci-lint 2.12.2 github.com/golangci/golangci-lint/v2/cmd/golangci-lint
  linter actionlint 1.7.12 github.com/rhysd/actionlint/cmd/actionlint
}

case ${1-} in
browsers | compiler | nodejs | linters) "$1" ;;
*)
  echo "usage: $0 browsers|compiler|nodejs|linters" >&2
  exit 2
  ;;
esac
