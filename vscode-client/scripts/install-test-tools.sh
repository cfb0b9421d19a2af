#!/usr/bin/env bash
# Installs what is missing of code-server (from conda-forge) and Chromium (from Debian).
set -euo pipefail
prefix=$1 version=$2 chromium=$3

retry() { "$@" || { sleep 10 && "$@"; } || { sleep 30 && "$@"; }; }

if [ ! -f "$prefix/share/code-server/out/node/entry.js" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, or set CODE_SERVER to a conda environment that holds code-server." >&2
    exit 1
  fi
  mkdir -p "$(dirname "$prefix")"
  prefix="$(cd "$(dirname "$prefix")" && pwd)/$(basename "$prefix")"
  retry micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "code-server=$version"
fi

if ! command -v "$chromium" >/dev/null; then
  if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "Install Chromium, or set CHROMIUM to the path of Chromium or Chrome." >&2
    exit 1
  fi
  export DEBIAN_FRONTEND=noninteractive
  retry apt-get update -qq
  retry apt-get install -qq --yes --no-install-recommends -o DPkg::Lock::Timeout=300 \
    chromium fonts-dejavu-core fonts-inter >/dev/null
fi
