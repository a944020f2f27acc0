#!/usr/bin/env bash
# Usage: freeze.sh JUDGE FOLDER
# Has a released judge write a workspace, reports, shards, events and its help into a new folder.
# shellcheck disable=SC2016  # The quoted scripts expand their own variables.
set -euo pipefail
judge=$(realpath "$1")
mkdir "$2"
frozen=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export JUDGE_INVOKED_AS=judge JUDGE_CACHE=$work/target/judge XDG_CONFIG_HOME=$work/target/none JUDGE_TRUST=1
cd "$work"

put() { mkdir -p "$(dirname "$1")" && cat >"$1"; }
script() { printf '#!/bin/sh\n%s\n' "$(cat)" | put "$1" && chmod +x "$1"; }
add_case() { echo "$2" | put "$1.in" && echo "$3" >"$1.out"; }

write_workspace() {
    "$judge" init
    "$judge" new sum
    put solutions/sum/src/main.rs <<'END'
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_whitespace().flat_map(str::parse::<i64>);
    println!("{}", numbers.sum::<i64>());
}
END
    put judge.toml <<'END'
include = ["headers"]

[language.python]
time_factor = 3

[language.shell]
name = "Shell"
extensions = ["sh"]
compile = ["sh", "-n", "{source}"]
run = ["sh", "{source}"]
time_factor = 2
compile_time_limit = "20s"
compile_memory_limit = "512MiB"
env = { GREETING = "hello" }
needs = ["cat"]
out_of_memory = "out of space"
imports = ['(?m)^\. \./(\S+)']
import_paths = ["{here}/{name}"]
companions = ["sh"]
declares_encoding = '\A# coding'
refuses = { Bash = '\A#!/bin/bash' }
named_by_class = false

[tool.sh]
install = "a shell"
version = []
locate = []
locate_prefix = ""
read = []
END
    put headers/.gitkeep </dev/null
}

write_sum() {
    put cases/sum/problem.toml <<'END'
title = "Sum"
url = "https://example.com/sum"
time_limit = "5s"
memory_limit = "128MiB"
output_limit = "1MiB"
compare = "tokens"
tolerance = 1e-6
ignore_case = true
generator = "generate"
validator = "validate"
reference = "submissions/accepted/add.sh"

[[subtask]]
name = "small"
cases = ["sample", "secret/1"]
score = 40
aggregate = "sum"

[[subtask]]
name = "large"
cases = ["secret/[2-9]"]
requires = ["small"]
time_limit = "4s"
memory_limit = 64
output_limit = "64KiB"
END
    script cases/sum/generate <<<'echo "$(($1 % 7)) $2"'
    script cases/sum/validate <<<'read -r a b && [ "$a" -ge 0 ] && [ "$b" -ge 0 ]'
    put cases/sum/submissions/accepted/add.sh <<<'read -r a b; echo $((a + b))'
    put cases/sum/submissions/wrong_answer/multiply.sh <<<'read -r a b; echo $((a * b))'
    echo 2 2 | put cases/sum/sample/1.in
    echo 1 2 | put cases/sum/secret/1.in
    echo 30 40 | put cases/sum/secret/2.in
    "$judge" answer sum --no-sandbox
}

write_other_problems() {
    put cases/half/problem.toml <<'END'
input_file = "half.in"
output_file = "half.out"
visualizer = "draw"
checker = { program = "check", protocol = "testlib", args = ["0.5"], time_limit = 5, memory_limit = 256 }
END
    script cases/half/check <<<'cmp -s "$2" "$3" || { echo "points $4" >&2; exit 7; }'
    script cases/half/draw <<<'echo "<svg/>"'
    add_case cases/half/1 1 1
    add_case cases/half/2 2 3
    put cases/ask/problem.toml <<<'interactor = { program = "talk", protocol = "kattis" }'
    script cases/ask/talk <<<'cat "$1"; read -r said; [ "$said" = yes ] && exit 42; exit 43'
    add_case cases/ask/1 yes ''
    add_case cases/ask/2 no ''
}

write_generated_problem() {
    put cases/total/problem.toml <<'END'
reference = "total.sh"
shape = '''
# The count, and then the numbers.
n:1..1e2
a[n]:0..n*10,sorted
'''

[[generate]]
name = "secret/small"
run = "list.sh {index} {seed}"
count = 2

[[generate]]
name = "secret/large"
run = "list.sh 100"
END
    put cases/total/list.sh <<<'echo "$1"; seq -s " " "$1"'
    put cases/total/total.sh <<<'read -r _; read -r a; echo $(($(echo "$a" | tr " " +)))'
    add_case cases/total/sample/1 $'2\n0 20' 20
    "$judge" generate total --no-sandbox
}

write_class() {
    put class/s1/sum.sh <cases/sum/submissions/accepted/add.sh
    put class/s1/half.sh <<<'cat half.in >half.out'
    put class/学生/sum/sum.sh <cases/sum/submissions/wrong_answer/multiply.sh
    put class/学生/half.sh <<<'exit 3'
    put class/s3/notes.txt </dev/null
}

# Records a call's arguments, exit code and report.
call() {
    local name=$1 status=0
    shift
    "$judge" "$@" >"$frozen/reports/$name.json" 2>/dev/null || status=$?
    printf '%s\t%s\t%s\n' "$name" "$status" "$*" >>"$frozen/calls.tsv"
}

write_reports() {
    local flags=(--no-sandbox --format json) wrong=cases/sum/submissions/wrong_answer/multiply.sh
    mkdir "$frozen/reports"
    call crate sum "${flags[@]}"
    call subtasks sum --source "$wrong" "${flags[@]}"
    call partial half --source class/s1/half.sh "${flags[@]}"
    call dialogue ask "${flags[@]}" -- head -n 1
    call defaults run cases/ask --case 1 --format json -- head -n 1
    call verify verify sum "${flags[@]}"
    call stress stress sum --source "$wrong" --seed 1 --runs 20 "${flags[@]}"
    call grade grade class sum half --fresh "${flags[@]}"
    call generate generate total --check "${flags[@]}"
    call shape verify total "${flags[@]}"
    for part in 1 2; do
        call "subtasks-$part" sum --source "$wrong" --partition "$part/2" "${flags[@]}"
        call "grade-$part" grade class sum half --fresh --partition "$part/2" "${flags[@]}"
    done
    "$judge" merge "$frozen/reports/grade.json" --csv "$frozen/reports/marks.csv"
}

# Each file starts with the call that printed the rest.
write_events() {
    local name arguments
    mkdir "$frozen/events"
    while read -r name arguments; do
        # shellcheck disable=SC2086  # The arguments are words.
        { echo "$arguments"; "$judge" $arguments --no-sandbox --format events 2>/dev/null </dev/null || true; } \
            >"$frozen/events/$name.txt"
    done <<'END'
run sum --source cases/sum/submissions/wrong_answer/multiply.sh
try try sum --source class/s1/sum.sh --input cases/sum/secret/1.in
grade grade class sum half --fresh
verify verify total --fresh
error nothing-of-this-name
END
}

write_help() {
    mkdir "$frozen/help"
    for command in $("$judge" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        [ "$command" = help ] || "$judge" "$command" --help >"$frozen/help/$command.txt"
    done
}

write_workspace
write_sum
write_other_problems
write_generated_problem
write_class
write_reports
write_events
write_help
rm -rf target
cp -R "$work" "$frozen/workspace"
