#!/usr/bin/env bash
# On a machine with no package manager, ./dev downloads micromamba and checks it before running it.
# The release here is a local folder, and its micromamba a script that notes how it was called.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# shellcheck source=.dev/environments.sh
. "$root/.dev/environments.sh"

if ! have curl; then
  echo "skipped: only curl downloads from a local folder"
  exit 4
fi

mkdir "$work/release" "$work/bin"
for tool in bash sh curl cut awk sed uname mkdir rm mv chmod touch dirname cat sha256sum shasum; do
  if have "$tool"; then ln -s "$(command -v "$tool")" "$work/bin/"; fi
done
release=$work/release/micromamba-$(conda_platform)
cat >"$release" <<END
#!/bin/sh
echo "\$@" >>"$work/calls"
mkdir -p "\$5"
END

create_environment() {
  # shellcheck disable=SC2016 # The inner shell expands it.
  PATH=$work/bin GATHERSCOPE_CACHE=$work/cache GATHERSCOPE_MICROMAMBA_RELEASE=file://$work/release \
    bash -ec '. "$0/.dev/environments.sh"; environment build "$0/third_party/environment.yml"' "$root"
}

check() {
  local claim=$1
  shift
  "$@" || {
    echo "not true: $claim"
    exit 1
  }
}

echo tampered | sha256 >"$release.sha256"
status=0
create_environment 2>"$work/errors" || status=$?
check "a wrong checksum stops the set-up" [ "$status" = 2 ]
check "the message names the checksum" grep -q checksum "$work/errors"
check "the bad download is not kept" [ ! -e "$work/cache/micromamba" ]
check "the bad download is never run" [ ! -e "$work/calls" ]

sha256 <"$release" >"$release.sha256"
folder=$(create_environment)
check "the environment is made in the cache" [ -e "$folder/.complete" ]
check "it comes from conda-forge alone" grep -q -- "--override-channels --channel conda-forge .*imgui=1.92.3" "$work/calls"
check "a second run finds the same one" [ "$(create_environment)" = "$folder" ]
check "and does not create it again" [ "$(grep -c create "$work/calls")" = 1 ]
