#!/bin/sh
# Builds the judge if needed, then runs `judge ARGS` on this workspace, from any folder.
set -eu

script=$0
while [ -L "$script" ]; do
    target=$(readlink "$script")
    case $target in
        /*) script=$target ;;
        *) script=$(dirname -- "$script")/$target ;;
    esac
done
root=$(CDPATH='' cd -- "$(dirname -- "$script")" && pwd)

if ! command -v cargo >/dev/null; then
    echo "error: cargo was not found; install Rust from https://rustup.rs" >&2
    exit 3
fi

# The first build takes a minute or two, so it shows its progress.
quiet=--quiet
[ -e "${CARGO_TARGET_DIR:-$root/target}/release/judge" ] || quiet=

# Cargo says where the executable is, wherever its target folder may be.
if ! built=$(cd "$root" && cargo build $quiet --release --package judge --message-format=json-render-diagnostics); then
    echo "error: the judge could not be built; fix what Cargo reports above" >&2
    exit 3
fi
judge=$(printf '%s\n' "$built" | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')

case $0 in
    *[!A-Za-z0-9_./-]*) invoked="'$(printf '%s' "$0" | sed "s/'/'\\\\''/g")'" ;;
    */*) invoked=$0 ;;
    *) invoked=./$0 ;;
esac
JUDGE_WORKSPACE=$root JUDGE_INVOKED_AS=$invoked exec "$judge" "$@"
