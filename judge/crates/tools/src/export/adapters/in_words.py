"""Makes the checker in SOURCE tell its verdict in the words that Hydro reads."""

import contextlib
import io
import sys
import traceback

SOURCE = "@SOURCE@"
VERDICTS = ("wrong answer ", "wrong output format ", "points ", "partially correct (", "FAIL")


def run_checker() -> int:
    try:
        exec(compile(SOURCE, __file__, "exec"), {"__name__": "__main__", "__file__": __file__})  # noqa: S102
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except Exception:  # noqa: BLE001
        traceback.print_exc()
        return 3
    return 0


def words_before(message: str, code: int) -> str:
    if message.startswith(VERDICTS):
        return ""
    if message.startswith(("wrong ", "unexpected eof")) or code in (1, 2, 8):
        return "wrong answer "
    return "ok " if code == 0 else "FAIL "


def main() -> int:
    said = io.BytesIO()
    stream = io.TextIOWrapper(said, encoding="utf-8", errors="replace", write_through=True)
    with contextlib.redirect_stderr(stream):
        code = run_checker()
    message = said.getvalue().decode(errors="replace")
    sys.stderr.buffer.write((words_before(message, code) + message).encode())
    return code


sys.exit(main())
