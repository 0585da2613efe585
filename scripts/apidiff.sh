#!/usr/bin/env bash
# Fails if the Go API has changed incompatibly since the release.
set -euo pipefail
cd "$(dirname "$0")/.."

release=b71c858
module=$(go list -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
  echo "The release $release is not in this clone; run: git fetch --unshallow" >&2
  exit 1
fi
mkdir "$work/release"
git archive "$release" | tar -x -C "$work/release"
# The control: apidiff exits 0 whatever it finds, so it must be seen to find this.
printf 'package jr\n\nfunc Control() {}\n' >"$work/release/control.go"
control='- Control: removed'

GOBIN=$work go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f
(cd "$work/release" && "$work/apidiff" -m -w "$work/release.api" "$module")
"$work/apidiff" -m -incompatible "$work/release.api" "$module" >"$work/changes" 2> >(grep -v '^Ignoring internal package' >&2)

if ! grep -qxFe "$control" "$work/changes"; then
  echo "apidiff missed the function that was planted in the release." >&2
  exit 1
fi
if grep -vxFe "$control" "$work/changes" >&2; then
  echo "These changes break the Go API of the release $release." >&2
  exit 1
fi
echo "The Go API is compatible with the release $release."
