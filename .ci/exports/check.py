"""Holds exports against the targets' own code. Usage: check.py JUDGE TOOLS_FOLDER"""

import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from problems import PROBLEMS, Problem, files_of

JUDGE, TOOLS = (Path(word).resolve() for word in sys.argv[1:])
READ_AS_HYDRO = """
const hydro = require(process.argv[1]), fs = require('fs');
const existing = (name) => (fs.statSync(name), name);
hydro.readYamlCases(hydro.load(fs.readFileSync('config.yaml', 'utf8')), existing).then((config) => {
    config.subtasks = hydro.normalizeSubtasks(config.subtasks, existing, config.time, config.memory);
    console.log(JSON.stringify(config));
});
"""


def run(folder: Path, *command: str | Path, codes: tuple[int, ...] = (0,)) -> str:
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600, check=False)
    assert ran.returncode in codes, f"{command} exited with {ran.returncode}\n{ran.stdout}{ran.stderr}"
    return ran.stdout


def export(scratch: Path, name: str, target: str) -> Path:
    """Kattis allows only letters and digits in the folder's name."""
    package = scratch / target / name
    package.mkdir(parents=True)
    run(scratch, JUDGE, "export", name, "--to", target, "--out", f"{target}.zip")
    run(scratch, "unzip", "-q", f"{target}.zip", "-d", package)
    return package


def check_our_results(scratch: Path, name: str, problem: Problem) -> None:
    for file, (_, verdict, score) in problem.submissions.items():
        source = f"{name}/submissions/{file}"
        report = run(scratch, JUDGE, name, "--source", source, "--no-diagnose", "--format", "json", codes=(0, 1))
        (result,) = json.loads(report)["results"]
        assert result["verdict"] == verdict and score in (None, result["score"]), (source, result)


def check_by_problemtools(package: Path, problem: Problem) -> None:
    limit = (package / ".timelimit").read_text().strip()
    said = run(package, TOOLS / "python/bin/verifyproblem", ".", "-t", limit)
    for file, (_, verdict, score) in problem.submissions.items():
        found = re.search(rf"/{Path(file).name} .*OK: (\w+)(?: \(([\d.]+)\))?", said)
        assert found, f"{file} is missing from\n{said}"
        # Kattis calls a partial score AC, and shows no score with any other verdict.
        expected = "AC" if score is not None and 0 < score < 100 else verdict.replace("RE", "RTE")
        assert found[1] == expected, f"{file}\n{said}"
        if score is not None:
            row = re.search(rf"^ *{Path(file).name} .* (\d+) +\S+s *$", said, re.MULTILINE)
            assert row and float(row[1]) == score, f"{file}\n{said}"


def check_by_bapctools(package: Path) -> None:
    # The format allows Markdown, but BAPCtools asks for LaTeX.
    for statement in package.glob("statement/*.md"):
        statement.with_suffix(".tex").write_text("\\problemname{}\n")
    options = ["--no-bar", "--no-test-case-sanity-checks"]
    run(package, TOOLS / "python/bin/bt", "validate", *options, "--input")
    run(package, TOOLS / "python/bin/bt", "run", *options, "--no-generate")


def check_by_hydro(package: Path, problem: Problem) -> None:
    (data,) = package.glob("*/testdata")
    config = json.loads(run(data, "node", "--eval", READ_AS_HYDRO, TOOLS / "hydro/reader.js"))
    subtasks = config["subtasks"]
    assert [(it["type"], it["score"], it["if"], len(it["cases"])) for it in subtasks] == problem.on_hydro, config
    assert {(case["time"], case["memory"]) for it in subtasks for case in it["cases"]} == {(1000, 256)}, config
    assert config.get("interactor") or (config["checker"] and config["checker_type"] == "testlib"), config


def check(name: str) -> None:
    problem = PROBLEMS[name]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for file, text in files_of(problem).items():
            (scratch / name / file).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name / file).write_text(text)
        check_our_results(scratch, name, problem)
        check_by_problemtools(export(scratch, name, "kattis"), problem)
        package = export(scratch, name, "kattis-2025")
        # BAPCtools loads no scoring problem.
        if "subtask" not in problem.settings:
            check_by_bapctools(package)
        check_by_hydro(export(scratch, name, "hydro"), problem)
    print(f"{name}: the targets agree", flush=True)


with ThreadPoolExecutor(2) as pool:
    list(pool.map(check, PROBLEMS))
