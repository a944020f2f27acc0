"""Mistake: checks the rows and the columns, but not the diagonals."""

import sys
from itertools import permutations, product

raw = sys.stdin.buffer.read()
text = raw.decode("utf-16" if raw.startswith(b"\xff\xfe") else "utf-8")
clues = [int(character) for character in text if character.isdecimal()]

lines = [line for line in permutations(range(1, 10), 3) if sum(line) == 15]
found = []
for top, middle in product(lines, repeat=2):
    bottom = tuple(15 - above - below for above, below in zip(top, middle))
    cells = top + middle + bottom
    agrees = all(clue in (0, cell) for clue, cell in zip(clues, cells))
    if agrees and set(cells) == set(range(1, 10)):
        found.append((top, middle, bottom))

if len(found) == 1:
    for row in found[0]:
        print(*row)
else:
    print("Too Many")
