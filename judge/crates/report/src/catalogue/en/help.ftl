### The text of `--help`. `cli/help/texts.rs` tells how a command or a flag finds its message.

## The frame of every page

help-heading-usage = Usage:{" "}
help-heading-commands = Commands:
help-heading-arguments = Arguments:
help-heading-options = Options:
help-heading-rules = Rules (these override the problem's settings):
help-heading-running = Running:
help-heading-building = Building solutions:
help-heading-output = Output:
UsageWord-Options = [OPTIONS]
UsageWord-Command = <COMMAND>
UsageWord-OptionalCommand = [COMMAND]
ValueNote-Default = [default: { $value }]
ValueNote-Choices = [possible values: { $values }]

## Flags that mean the same in every command that has them

help-shared-help = Print help
help-shared-version = Print version
help-shared-color = When to use colour; NO_COLOR is honoured
help-shared-locale = The language of messages; overrides JUDGE_LOCALE [default: the system's on a terminal, and otherwise en]
help-shared-problems = Names under cases/, or paths of folders or zips [default: all, or the one whose folder you are in]
help-shared-file = Judge this source file of yours instead of the workspace's solution
help-shared-source = Judge an untrusted source file. It can include only files from its own folder
help-shared-command = Judge this command. It is started without a shell
help-shared-time-limit = CPU time for each case, like 1s or 500ms [default: 2s]
help-shared-memory-limit = Memory for each case [default: 256MiB]
help-shared-output-limit = Output for each case [default: 64MiB]
help-shared-compare = exact, lines, tokens or unordered-lines; replaces a checker [default: lines]
help-shared-tolerance = Accept numbers within this error, absolute or relative, like 1e-6
help-shared-ignore-case = Ignore the case of ASCII letters
help-shared-jobs = Cases to run at once [default: as cores and free memory allow]
help-shared-sandbox = Sandbox workspace binaries and commands too
help-shared-no-sandbox = Run everything without the sandbox, with all your rights
help-shared-language = Choose between languages with the same extension, such as pypy for .py
help-shared-std = The language standard to compile with, like c++14 or c11
help-shared-flag = Pass a flag to the compiler, like -DLOCAL; may be repeated
help-shared-format = The format of the report on stdout
help-shared-verbose = List every case and every warning
help-shared-html = Also write one self-contained web page
help-shared-junit = Also write JUnit XML

## judge

help-about-judge = A local online judge. Without a command, it runs: `judge` is `judge run`
help-examples-judge =
    Examples:
      judge                                every problem of this workspace
      judge downloads/sum.zip --source sum.cpp
      judge tests -- python3 sum.py

    Exit codes: 0 all accepted, 1 a solution failed, 2 bad usage or nothing to judge, 3 a judge error, 130 interrupted

## judge run

help-about-run = Judge solutions against their cases
help-run-problems = Names under cases/, their letters, or paths of folders or zips; and a source of your own, which alone means the cases beside it [default: all, or the one whose folder you are in]
help-run-case = Judge only the cases with this name, in this folder or matching this glob; may be repeated
help-run-fail-fast = Stop at the first failure
help-run-watch = Judge again whenever a source or a case changes
help-run-partition = Judge the K-th of N even parts, for `judge merge` to join
help-examples-run =
    Examples:
      judge run sum --case 'sample/*'
      judge run main.cpp --std c++17
      judge run sum.zip --source sum.cpp
      judge run tests -- python3 sum.py

## judge try

help-about-try = Run a solution once, on typed, piped or named input
help-try-problem = The problem whose solution and limits to use, or just a source of your own [default: the one whose folder you are in]
help-try-input = Read this file instead of stdin; an interactive problem's interactor gets it
help-try-expect = Compare the output with this file
help-try-save = Keep the input as a case, with the output of --expect or one that you confirm
help-examples-try =
    Examples:
      judge try main.cpp
      judge try sum --input big.in --expect big.out --save

## judge verify

help-about-verify = Check a problem itself: its inputs, expected outputs and submissions
help-examples-verify =
    Example:
      judge verify sum --html verify.html

## judge stress

help-about-stress = Find a small input on which a solution fails
help-stress-problem = A name under cases/, or the path of a folder or zip [default: the one whose folder you are in]
help-stress-generator = Prints an input when run as `P SEED SIZE`, or with its own arguments and a seed [default: inputs in the shape of the cases]
help-stress-reference = A brute force or other reference solution
help-stress-validator = Reads an input, and exits with 0 or 42 if it is valid
help-stress-seed = The random seed, to repeat an earlier search [default: a random one]
help-stress-runs = How many inputs to try
help-stress-budget = How many smaller inputs to try once a failing one is found
help-stress-save = Add the input to the cases, under a new name
help-examples-stress =
    Example:
      judge stress a.cpp --reference brute.cpp

## judge answer

help-about-answer = Write the missing expected outputs
help-answer-problem = A name under cases/, or the path of a folder [default: the one whose folder you are in]
help-answer-reference = Use this binary, source file or executable instead of the problem's reference
help-answer-case = Answer only the cases with this name, in this folder or matching this glob; may be repeated
help-answer-force = Also replace expected outputs that exist
help-examples-answer =
    Example:
      judge answer sum --reference slow.py

## judge grade

help-about-grade = Judge every student's file against every problem
help-grade-folder = A folder or zip of the students' files, as they arrived; or an assignment's .toml file
help-grade-problems = Names under cases/, or paths of folders or zips [default: all]
help-grade-fresh = Reuse no result of an earlier run
help-grade-partition = Grade the K-th of N even parts, for `judge merge` to join
help-grade-csv = Also write the scores as CSV
help-examples-grade =
    Examples:
      judge grade class --csv marks.csv --html marks.html
      judge grade class.zip --roster list.csv --feedback pages --unscored 'sample/*'
      judge grade class.zip --roster list.csv --student 2023001

## judge merge

help-about-merge = Join the JSON reports of --partition runs
help-merge-reports = Every shard's report, or the report of one whole run
help-merge-csv = Also write a class's scores as CSV
help-examples-merge =
    Example:
      judge merge 1.json 2.json --junit junit.xml

## judge init

help-about-init = Make a folder a workspace
help-init-folder = The folder, which is created if need be
help-init-language = The language of new solutions, such as cpp or python [default: rust]
help-examples-init =
    Example:
      judge init contest --language cpp

## judge new

help-about-new = Add a solution and its folder of cases
help-new-name = The name of the problem and of its solution
help-new-add = Add a commented first version of this program to a problem that exists
help-run-contest = Judge the problems of the contest that was received last, or of the one whose name holds NAME
help-new-language = The solution's language, such as cpp or python; it is remembered [default: the last one, or rust]
help-examples-new =
    Example:
      judge new sum

## judge listen

help-about-listen = Receive problems from the Competitive Companion browser extension
help-listen-port = One of the ports that the extension sends to; 0 picks a free one
help-listen-once = Exit after one problem, or one whole contest
help-listen-language = The language of the solutions, such as cpp or python; it is remembered [default: the last one, or rust]
help-examples-listen =
    Example:
      judge listen --once

## judge bundle

help-about-bundle = Print a solution as one file, ready to submit
help-bundle-problem = A solution or binary of the workspace, or a source of your own [default: the one whose folder you are in]
help-bundle-keep = Leave this crate, folder of headers or module as it is, since the other judge has it; may be repeated
help-examples-bundle =
    Example:
      judge bundle main.cpp > submit.cpp
      judge bundle sum --keep proconio > submit.rs

## judge trust

help-about-trust = Let a folder's settings and programs run with your rights
help-trust-folder = A workspace, a problem, or a folder with a judge.toml [default: the one that you are in]
help-trust-revoke = Stop trusting it
help-examples-trust =
    Example:
      judge trust
      judge trust contest --revoke

## judge doctor

help-about-doctor = List the languages and protections that this machine has
help-examples-doctor =
    Example:
      judge doctor

## judge completions

help-about-completions = Print a shell's completion script
help-completions-shell = The shell that you use
help-completions-problems = List the workspace's problems instead, as the script does to offer them
help-examples-completions =
    Example:
      judge completions bash > ~/.local/share/bash-completion/completions/judge

## judge help

help-about-help = Print this message or the help of the given subcommand(s)
help-examples-help =
    Example:
      judge help stress
help-shared-debug = Judge a debug build with sanitizers and without ONLINE_JUDGE, so that undefined behaviour is RE
help-shared-no-diagnose = Do not look for a failure's cause
help-run-list = List the cases, and judge nothing
help-try-for-debugger = Build without optimisation and print the command that starts the program, for gdb or lldb
