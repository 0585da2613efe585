#!/bin/bash
# usage: jupyterlab.sh PORT DATA    (foreground; token $APP_PASSWORD, default correct-horse-42)
set -euo pipefail
PORT=$1; mkdir -p "$2"; DATA=$(realpath "$2"); ENV=${TMPDIR:-/tmp}/jr-app-jupyterlab
[ -x $ENV/bin/jupyter-lab ] || micromamba create -y -q -p $ENV -c conda-forge jupyterlab=4.6.4
mkdir -p $DATA/{home,files} $DATA/home/.jupyter/lab/user-settings/@jupyterlab/apputils-extension
echo '{"fetchNews":"false","checkForUpdates":false}' > $DATA/home/.jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings
for n in alpha beta gamma; do echo $n > $DATA/files/$n.txt; done
cd $DATA/files
# The default, asynchronous contents manager can give two clients the same "Untitled Folder".
exec env HOME=$DATA/home PATH=$ENV/bin:/usr/bin:/bin JUPYTER_TOKEN="${APP_PASSWORD:-correct-horse-42}" $ENV/bin/jupyter-lab --allow-root --no-browser \
  --ip=127.0.0.1 --port=$PORT --ServerApp.port_retries=0 --ServerApp.root_dir=$DATA/files \
  --ServerApp.contents_manager_class=jupyter_server.services.contents.largefilemanager.LargeFileManager \
  --FileContentsManager.delete_to_trash=False --FileContentsManager.always_delete_dir=True \
  --LabApp.news_url=None --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate --LabApp.extension_manager=readonly
