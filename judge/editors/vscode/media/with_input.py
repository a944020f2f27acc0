"""Runs a script with a file as its stdin, which Python's debugger has no setting for."""

import os
import runpy
import sys

source, case = sys.argv[1:]
with open(case, "rb") as file:
    os.dup2(file.fileno(), 0)
sys.argv = [source]
sys.path[0] = os.path.dirname(source)
with open(0, encoding="utf-8", closefd=False) as sys.stdin:
    runpy.run_path(source, run_name="__main__")
