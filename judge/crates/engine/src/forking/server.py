"""Forks a Python program for each run that stdin asks for: see mod.rs."""

import atexit
import gc
import io
import os
import signal
import sys
from types import CodeType, ModuleType
from typing import NoReturn

CLEAN, FAILED, SLOW = range(3)
# Importing these changes nothing that a program could see, and takes longer than most runs.
LIBRARY = {"bisect", "collections", "decimal", "fractions", "functools", "heapq", "itertools", "math", "random", "re", "string", "typing"}


def run_in_child(code: CodeType, seconds: float) -> NoReturn:
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds + 1)
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = code.co_filename
    status = FAILED
    try:
        try:
            exec(code, vars(main))  # noqa: S102
        except SystemExit as request:
            if request.code:
                raise
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        if not sys.stdout.closed:
            sys.stdout.flush()
        status = CLEAN
    finally:
        os._exit(status)


def serve() -> None:
    # Not through sys.stdin, which the program must find untouched.
    with open(0, "rb", closefd=False) as stream:
        text = stream.read()
    orders = io.BytesIO(text)

    def word() -> str:
        length = text.index(0, orders.tell()) - orders.tell()
        return orders.read(length + 1)[:-1].decode()

    microseconds, most_kib, most_output, stops_when_slow, runs = (int(word()) for _ in range(5))
    del sys.argv[0], os.environ["JUDGE_FORK"]
    sys.path[0] = os.path.dirname(sys.argv[0])
    with open(sys.argv[0], "rb") as source:
        code = compile(source.read(), sys.argv[0], "exec")
    for name in LIBRARY.intersection(code.co_names):
        __import__(name)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    replies = os.fdopen(os.dup(1), "wb")
    replies.write(b"forked\n")
    replies.flush()
    if hasattr(gc, "freeze"):
        gc.freeze()

    for _ in range(runs):
        if os.listdir():
            break
        name, _sign, value = word().partition("=")
        words = [word() for _ in range(int(word()))]
        (stdin, to_stdin), (from_stdout, stdout) = os.pipe(), os.pipe()
        given = orders.read(int(word()))
        os.set_blocking(to_stdin, False)
        if given and os.write(to_stdin, given) < len(given):
            break
        os.close(to_stdin)

        child = os.fork()
        if child == 0:
            for number, file in enumerate([stdin, stdout, nowhere]):
                os.dup2(file, number)
            if name:
                os.environ[name] = value
            sys.argv[1:] = words
            run_in_child(code, microseconds / 1e6)
        os.close(stdin)
        os.close(stdout)
        with open(from_stdout, "rb") as pipe:
            output = pipe.read(most_output)
        if len(output) == most_output:
            os.kill(child, signal.SIGKILL)
        _child, status, usage = os.wait4(child, 0)

        is_slow = status in (signal.SIGPROF, signal.SIGALRM) or len(output) == most_output
        end = SLOW if is_slow else FAILED if status or usage.ru_maxrss > most_kib else CLEAN
        output = output if end == CLEAN else b""
        replies.write(b"%d %d\n%s" % (end, len(output), output))
        replies.flush()
        if is_slow and stops_when_slow:
            break


serve()
