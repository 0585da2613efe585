#!/usr/bin/env bash
# Builds the release archives and .debs into dist/. VERSION names the release; the default comes from git.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

if ! command -v dpkg-deb >/dev/null; then
  echo "make dist needs dpkg-deb and GNU tar; run it on Debian or Ubuntu." >&2
  exit 1
fi
version=${VERSION:-$(git describe --tags --match 'v[0-9]*' --dirty 2>/dev/null || echo "0.0.0+g$(git describe --always --dirty=.dirty)")}
version=${version#v}
if [[ ! $version =~ ^[0-9][0-9A-Za-z.+-]*$ ]]; then
  echo "The version \"$version\" cannot name a package; write one such as VERSION=1.2.0." >&2
  exit 2
fi
# Every file gets the commit's time, so that a second build gives the same bytes.
export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}
export CGO_ENABLED=0
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# build OUTPUT
build() {
  go build -trimpath -ldflags "-s -w -X github.com/jr-runner/jr/internal/version.release=$version" -o "$1" ./cmd/jr
}

# The binary is static, so the licences of what it holds go with it.
notices() {
  local module dir
  {
    echo "Go $(go env GOROOT)"
    go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/jr | sort -u
  } | while read -r module dir; do
    printf '\n==== %s ====\n\n' "$module"
    find "$dir/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -print0 |
      sort -z | xargs -0r cat
  done
}

# archive NAME
archive() {
  cp -r LICENSE README.md docs "$stage/completions" "$stage/$1/"
  tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -cf - "$1" |
    gzip -n >"dist/$1.tar.gz"
}

# deb FOLDER ARCH
deb() {
  local root=$stage/deb-$2
  install -D "$1/jr" "$root/usr/bin/jr"
  install -Dm644 "$1/completions/jr.bash" "$root/usr/share/bash-completion/completions/jr"
  install -Dm644 "$1/completions/jr.zsh" "$root/usr/share/zsh/vendor-completions/_jr"
  install -Dm644 "$1/completions/jr.fish" "$root/usr/share/fish/vendor_completions.d/jr.fish"
  install -Dm644 "$1/LICENSE" "$root/usr/share/doc/jr/copyright"
  cp -r "$1"/{README.md,THIRD-PARTY-NOTICES,docs} "$root/usr/share/doc/jr/"
  mkdir "$root/DEBIAN"
  cat >"$root/DEBIAN/control" <<CONTROL
Package: jr
Version: $version
Architecture: $2
Maintainer: The jr authors
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f1)
Section: devel
Priority: optional
Depends: ca-certificates
Recommends: chromium-headless-shell | chromium, chromium-sandbox, firefox-esr, webkit2gtk-driver, xvfb, xauth, bubblewrap, fonts-dejavu-core
Description: browser journeys on Chromium, Firefox and WebKit
 Runs plain-text journeys in real browsers, behind one safety policy: an allow
 list of hosts, read-only runs, secret redaction and fenced page text.
CONTROL
  dpkg-deb --root-owner-group -Zgzip --build "$root" "dist/jr_${version}_$2.deb" >/dev/null
}

rm -rf dist
mkdir dist "$stage/completions"
build "$stage/jr"
for shell in bash zsh fish; do
  "$stage/jr" completion "$shell" >"$stage/completions/jr.$shell"
done
for os in linux darwin; do
  for arch in amd64 arm64; do
    name=jr_${version}_${os}_$arch
    echo "Building $name"
    GOOS=$os GOARCH=$arch build "$stage/$name/jr"
    GOOS=$os GOARCH=$arch notices >"$stage/$name/THIRD-PARTY-NOTICES"
    archive "$name"
    if [[ $os == linux ]]; then
      deb "$stage/$name" "$arch"
    fi
  done
done
cd dist
sha256sum jr_* | tee SHA256SUMS
