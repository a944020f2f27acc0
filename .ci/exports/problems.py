"""The problems that are exported for the check, with what each submission earns by its statement."""

from dataclasses import dataclass, field

ADD = "a, b = map(int, input().split())\nprint(a + b)\n"
STATEMENT = """# Sum

Add **two** numbers: 100% of `a_i` & $b \\lt 10^9$, with ~ and ^ and #1.

## Input

- [a, b] on one line

| a | b |
|---|---|
| 1 | 2 |

```
1 2 % {
```
"""
SUMS = {"sample/1": ("1 2", "3"), "secret/1": ("5 5", "10"), "secret/2": ("40 2", "42"), "secret/3": ("700 77", "777")}


@dataclass
class Problem:
    settings: str
    # For each file below submissions/: its source, its verdict, and its score if there are subtasks.
    submissions: dict[str, tuple[str, str, float | None]]
    files: dict[str, str] = field(default_factory=dict)
    cases: dict[str, tuple[str, str]] = field(default_factory=lambda: SUMS)
    # The type, the score, the required subtasks and the number of cases that Hydro must find in each subtask.
    on_hydro: list[tuple[str, int, list[int], int]] = field(default_factory=lambda: [("sum", 100, [], 4)])


def wrong_if(condition: str) -> str:
    return ADD.replace("a + b", f"0 if {condition} else a + b")


PROBLEMS = {
    "plain": Problem(
        "",
        {
            "accepted/add.py": (ADD, "AC", None),
            "accepted/blanks.py": (ADD.replace("a + b", "a + b, ''") + "print(' ')\n", "AC", None),
            "wrong_answer/empty_line.py": ("print()\n" + ADD, "WA", None),
            "run_time_error/crash.py": ("raise ValueError\n", "RE", None),
            "time_limit_exceeded/loop.py": ("import time\nwhile time.process_time() < 5: pass\n", "TLE", None),
        },
    ),
    "tolerance": Problem(
        "compare = 'tokens'\ntolerance = 1e-3\n",
        {
            "accepted/near.py": (ADD.replace("a + b", "a + b + 1e-4"), "AC", None),
            "wrong_answer/far.py": (ADD.replace("a + b", "a + b + 0.1"), "WA", None),
            "wrong_answer/hexadecimal.py": (ADD.replace("a + b", "hex(a + b)"), "WA", None),
        },
    ),
    "checker": Problem(
        "checker = 'check.cpp'\n",
        {
            "accepted/more.py": (ADD.replace("a + b", "a + b + 1"), "AC", None),
            "wrong_answer/less.py": (ADD.replace("a + b", "a + b - 1"), "WA", None),
        },
        {
            "check.cpp": "#include <fstream>\nint main(int, char **v) { long got = -1, least = 0;\n"
            "std::ifstream(v[2]) >> got; std::ifstream(v[3]) >> least; return got < least; }\n"
        },
    ),
    "interactor": Problem(
        "interactor = 'talk.py'\n",
        {"accepted/add.py": (ADD, "AC", None), "wrong_answer/small.py": (wrong_if("a > 9"), "WA", None)},
        {
            "talk.py": "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\n"
            "sys.exit(sys.stdin.readline().split() != open(sys.argv[3]).read().split())\n"
        },
    ),
    "dependencies": Problem(
        "title = '两数之和'\n"
        "[[subtask]]\nname = 'small'\ncases = ['sample', 'secret/1']\nscore = 20\naggregate = 'sum'\n"
        "[[subtask]]\nname = 'medium'\ncases = ['secret/2']\nscore = 30\nrequires = ['small']\n"
        "[[subtask]]\nname = 'large'\ncases = ['secret/3']\nrequires = ['medium']\n",
        {
            "accepted/add.py": (ADD, "AC", 100),
            "partially_accepted/medium.py": (wrong_if("a > 99"), "WA", 50),
            "wrong_answer/only_sample.py": (wrong_if("a == 5"), "WA", 10),
            "wrong_answer/only_large.py": (wrong_if("a < 9"), "WA", 0),
        },
        {"statement.md": "求两个整数 $a$ 与 $b$ 的和。\n"},
        on_hydro=[("sum", 20, [], 2), ("min", 30, [1], 1), ("min", 50, [2], 1)],
    ),
    "worthless": Problem(
        "[[subtask]]\nname = 'samples'\ncases = ['sample']\nscore = 0\n[[subtask]]\nname = 'rest'\ncases = ['secret']\n",
        {
            "accepted/add.py": (ADD, "AC", 100),
            "wrong_answer/not_sample.py": (wrong_if("a == 1"), "WA", 100),
            "wrong_answer/only_sample.py": (wrong_if("a > 1"), "WA", 0),
        },
        on_hydro=[("sum", 0, [], 1), ("min", 100, [], 3)],
    ),
}


def files_of(problem: Problem) -> dict[str, str]:
    files = {
        "problem.toml": "statement = 'statement.md'\nvalidator = 'validate.py'\ntime_limit = 1\n" + problem.settings,
        "statement.md": STATEMENT,
        "validate.py": "import re, sys\nsys.exit(not re.fullmatch(rb'[1-9]\\d* [1-9]\\d*\\n', sys.stdin.buffer.read()))\n",
    }
    for name, (given, answer) in problem.cases.items():
        files |= {f"{name}.in": given + "\n", f"{name}.out": answer + "\n"}
    for name, (source, _, _) in problem.submissions.items():
        files[f"submissions/{name}"] = source
    return files | problem.files
