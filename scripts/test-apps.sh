#!/usr/bin/env bash
# Runs the suites of examples/suites against the real applications, several times on the same data, and fails if
# a run fails or leaves data behind. Usage: test-apps.sh [APP…] [-- JR-FLAG…]
set -euo pipefail
cd "$(dirname "$0")/.."

apps=()
while [ $# -gt 0 ] && [ "$1" != -- ]; do apps+=("$1") && shift; done
[ $# -eq 0 ] || shift
[ ${#apps[@]} -gt 0 ] || apps=(gitea jupyterlab mediawiki)
export APP_PASSWORD=${APP_PASSWORD:-correct-horse-42}
data=$(mktemp -d)
trap 'rm -rf "$data"' EXIT
# Under root, Gitea runs as another user.
chmod 755 "$data"

declare -A url=([gitea]=http://127.0.0.1:18401 [jupyterlab]=http://127.0.0.1:18402 [mediawiki]=http://localhost:18403)
declare -A at_first=([gitea]="" [jupyterlab]="alpha.txt beta.txt gamma.txt" [mediawiki]=Main_Page)

contents() {
  case $1 in
  gitea) ls "$data/gitea/data/gitea-repositories/qa" ;;
  jupyterlab) ls "$data/jupyterlab/files" ;;
  mediawiki)
    # shellcheck disable=SC2016 # These are PHP's variables.
    php -r 'foreach ((new PDO("sqlite:$argv[1]"))->query("select page_title from page") as $row) echo "$row[0]\n";' \
      "$data/mediawiki/db/my_wiki.sqlite"
    ;;
  esac
}

for app in "${apps[@]}"; do
  for round in $(seq "${ROUNDS:-3}"); do
    echo "== $app, round $round"
    # The first start installs the application.
    "${JR:-bin/jr}" test "examples/suites/$app" --engine "${ENGINE:-all}" --jobs 2 --timeout 15s --base-url "${url[$app]}" \
      --downloads "$data/downloads" --serve "examples/suites/apps/$app.sh ${url[$app]##*:} '$data/$app'" --serve-timeout 20m "$@"
    left=$(contents "$app" | xargs)
    if [ "$left" != "${at_first[$app]}" ]; then
      echo "$app holds \"$left\" after the run, and should hold \"${at_first[$app]}\"." >&2
      exit 1
    fi
  done
done
