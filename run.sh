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

# Holds the executable's path and a checksum of its sources, and dates from the start of its build. A copied checkout
# needs its own.
stamp=$root/target/judge-$(printf '%s' "$root" | cksum | cut -d' ' -f1)

find_sources() {
    find judge/src judge/crates judge/Cargo.toml Cargo.toml Cargo.lock "$@"
}

# Cargo goes by dates, so it misses a file that was moved in, or edited with its date kept.
has_backdated_change() {
    [ -f "$stamp" ] && [ "$(sed -n 2p "$stamp")" != "$checksum" ] &&
        [ -n "$(find_sources -cnewer "$stamp" ! -newer "$stamp" 2>/dev/null)" ]
}

# The judge cannot speak before it is built, so this chooses a language as it would.
choose_language() {
    language=${JUDGE_LOCALE-}
    while [ $# -gt 0 ] && [ "$1" != -- ]; do
        case $1 in
            --locale) language=${2-} ;;
            --locale=*) language=${1#*=} ;;
        esac
        shift
    done
    if [ -z "$language" ] && [ -t 2 ]; then
        language=${LC_ALL:-${LC_MESSAGES:-${LANG-}}}
        # A terminal set to GBK would garble our UTF-8.
        case $language in
            *.[!Uu]*) language=en ;;
        esac
    fi
}

# Takes the message in English and in Chinese.
tell_error() {
    case $language in
        zh*) echo "错误：$2" >&2 ;;
        *) echo "error: $1" >&2 ;;
    esac
}

build() {
    if ! command -v cargo >/dev/null; then
        tell_error "cargo was not found; install Rust with rustup" "找不到 cargo；请用 rustup 安装 Rust"
        return 1
    fi
    mkdir -p target && : >"$stamp.$$" || return
    checksum=$(find_sources -type f -exec cksum {} + | LC_ALL=C sort | cksum)
    { ! has_backdated_change || cargo clean --quiet --profile quick --workspace; } &&
        built=$(cargo build --profile quick --package judge --message-format=json-render-diagnostics) &&
        printf '%s\n' "$built" | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p' >"$stamp.$$.new" &&
        printf '%s\n' "$checksum" >>"$stamp.$$.new" &&
        touch -r "$stamp.$$" "$stamp.$$.new" && mv "$stamp.$$.new" "$stamp"
    status=$?
    rm -f "$stamp.$$"
    return $status
}

# Asking Cargo takes longer than judging most problems, so it is asked only after a change.
is_built() {
    [ -f "$stamp" ] && IFS= read -r judge <"$stamp" && [ -x "$judge" ] &&
        [ -z "$(cd "$root" && find_sources \( -newer "$stamp" -o -cnewer "$stamp" \) 2>&1)" ]
}

if ! is_built; then
    choose_language "$@"
    if ! (cd "$root" && build); then
        tell_error "the judge could not be built; fix what is reported above" "judge 编译失败；请先解决上面报告的问题"
        exit 3
    fi
    IFS= read -r judge <"$stamp"
fi

case $0 in
    *[!A-Za-z0-9_./-]*) invoked="'$(printf '%s' "$0" | sed "s/'/'\\\\''/g")'" ;;
    */*) invoked=$0 ;;
    *) invoked=./$0 ;;
esac
# Whoever runs this script trusts its workspace, but not the folder that they stand in.
[ "${JUDGE_TRUST-}" = 1 ] || export JUDGE_TRUST="$root"
JUDGE_WORKSPACE=$root JUDGE_INVOKED_AS=$invoked exec "$judge" "$@"
