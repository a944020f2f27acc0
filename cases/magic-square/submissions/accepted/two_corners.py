"""The centre is 5 and every line sums to 15, so the top corners decide the square."""

import sys
from itertools import product


def read_clues() -> list[int]:
    raw = sys.stdin.buffer.read()
    is_utf16 = raw.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = raw.decode("utf-16" if is_utf16 else "utf-8")
    return [int(character) for character in text if character.isdecimal()]


def main() -> None:
    clues = read_clues()
    found = []
    for a, c in product(range(1, 10), repeat=2):
        square = [a, 15 - a - c, c, 5 - a + c, 5, 5 + a - c, 10 - c, a + c - 5, 10 - a]
        agrees = all(clue in (0, cell) for clue, cell in zip(clues, square))
        if agrees and sorted(square) == list(range(1, 10)):
            found.append(square)
    if len(found) > 1:
        print("Too Many")
    else:
        for start in (0, 3, 6):
            print(*found[0][start : start + 3])


main()
