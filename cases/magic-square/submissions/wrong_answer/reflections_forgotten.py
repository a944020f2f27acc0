"""Mistake: tries the four rotations of one square, but not their reflections."""

import sys

raw = sys.stdin.buffer.read()
text = raw.decode("utf-16" if raw.startswith(b"\xff\xfe") else "utf-8")
clues = [int(character) for character in text if character.isdecimal()]

matches = []
rows: list[tuple[int, ...]] = [(4, 9, 2), (3, 5, 7), (8, 1, 6)]
for _ in range(4):
    rows = list(zip(*reversed(rows)))
    if all(clue in (0, rows[at // 3][at % 3]) for at, clue in enumerate(clues)):
        matches.append("\n".join(f"{a} {b} {c}" for a, b, c in rows))

print(matches[0] if len(matches) == 1 else "Too Many")
