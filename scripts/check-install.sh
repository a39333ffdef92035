#!/bin/sh
# Installs Tallyho outside the checkout, and plays a whole game with pictures.
# Usage: scripts/check-install.sh [WHAT]. WHAT is anything that npm installs; by default, this checkout packed.
set -eu
cd "$(dirname "$0")/.."
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

if [ $# -eq 0 ]; then
  npm pack --silent --pack-destination "$folder" >/dev/null
  set -- "$folder"/*.tgz
fi
cd "$folder"
echo '{ "private": true }' >package.json
npm install --no-audit --no-fund "$1"
node_modules/.bin/tallyho play node_modules/tallyho/examples/tgw.txt >played.txt || { tail -n 30 played.txt; exit 1; }
ls data/practice/pictures/*map.* >/dev/null
echo "Installed on Node $(node --version), and played a game with $(ls data/practice/pictures | wc -l) pictures."
