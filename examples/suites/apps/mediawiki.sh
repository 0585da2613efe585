#!/bin/bash
# usage: mediawiki.sh PORT DATA   (foreground). Signs in as Admin with $APP_PASSWORD.
set -euo pipefail
port=$1; mkdir -p "$2"; data=$(realpath "$2"); pw=${APP_PASSWORD:-correct-horse-42}; mw=/usr/share/mediawiki
[ -d $mw ] && php -m | grep -q pdo_sqlite || DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=900 install -y --no-install-recommends \
  mediawiki php-cli php-sqlite3 php-mbstring php-xml php-intl
export MW_CONFIG_FILE=$data/LocalSettings.php
if [ ! -f "$MW_CONFIG_FILE" ]; then
  php $mw/maintenance/install.php --dbtype sqlite --dbpath "$data/db" --confpath "$data" --server "http://localhost:$port" --scriptpath "" \
    --extensions WikiEditor,CodeEditor,VisualEditor --skins Vector --pass "$pw" TestWiki Admin
  cat >> "$MW_CONFIG_FILE" <<P
\$wgServer = 'http://localhost:' . getenv('MW_PORT');
\$wgEnableUploads = true; \$wgUploadDirectory = '$data/images'; \$wgCacheDirectory = '$data/cache'; \$wgPingback = false;
\$wgVisualEditorShowBetaWelcome = false; \$wgDefaultUserOptions['visualeditor-hideusered'] = 1;
P
  mkdir -p "$data/images" "$data/cache"
fi
MW_PORT=$port PHP_CLI_SERVER_WORKERS=4 exec php -d opcache.enable_cli=1 -S "127.0.0.1:$port" -t $mw
