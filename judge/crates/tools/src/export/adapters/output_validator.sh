#!/bin/sh
# Lets a checker or an interactor be called as a Kattis output validator: INPUT ANSWER FEEDBACK/
here=$(dirname "$0")
program() { "$here/PROGRAM" "$@"; }
protocol='@PROTOCOL@'
is_interactive='@IS_INTERACTIVE@'
# What the number in testlib's "points P" means: fraction, percent, either or points.
scale='@SCALE@'
is_scored='@IS_SCORED@'

if [ "$protocol" = kattis ]; then
    program "$1" "$2" "$3"
    exit
fi

output=$3/team-output
message=$3/judgemessage.txt
if [ "$is_interactive" = true ]; then
    program "$1" "$output" "$2" 2>"$message"
elif ! cat >"$output"; then
    exit 1
elif [ "$protocol" = hustoj ]; then
    program "$1" "$2" "$output" >"$message" 2>&1 </dev/null
else
    program "$1" "$output" "$2" >"$3/checker-output" 2>"$message" </dev/null
fi
code=$?
rm -f "$output"

# An uncaught exception exits with the code of a wrong answer, but is the checker's own fault.
reject() {
    if grep -q -e '^Traceback (most recent call last)' -e ' panicked at ' "$message"; then
        exit 1
    fi
    exit 43
}

# Takes the feedback folder, the points and their scale. Only an accepted case may have a score.
award() {
    awk -v folder="$1" -v points="$2" -v scale="$3" -v is_scored="$is_scored" 'BEGIN {
        if (points !~ /^[0-9.]/) exit 1
        points += 0
        if (scale == "percent" || (scale == "either" && points > 1)) points /= 100
        if (scale != "points" && points >= 1) exit (points > 1.000000001 ? 1 : 42)
        if (points == 0 || is_scored != "true") exit 43
        printf "%.12f\n", points > (folder (scale == "points" ? "/score.txt" : "/score_multiplier.txt"))
        exit 42
    }'
    exit
}

if [ "$protocol" = hustoj ]; then
    [ "$code" != 0 ] || exit 42
    # These codes tell of a signal, or of a program that did not start.
    [ "$code" -lt 126 ] || [ "$code" = 255 ] || exit 1
    reject
fi

words=$(head -n 1 "$message")
case $words in
"wrong answer"* | "wrong output format"* | "unexpected eof"*) exit 43 ;;
FAIL*) exit 1 ;;
"points "*)
    words=${words#points }
    award "$3" "${words%% *}" "$scale"
    ;;
"partially correct ("*)
    words=${words#*\(}
    [ "$scale" != fraction ] || scale=percent
    award "$3" "${words%%\)*}" "$scale"
    ;;
esac
case $code in
0) exit 42 ;;
1 | 2 | 8) reject ;;
esac
exit 1
