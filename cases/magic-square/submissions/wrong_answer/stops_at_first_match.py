"""Mistake: prints the first square that fits, and so never says "Too Many"."""

import sys

raw = sys.stdin.buffer.read()
text = raw.decode("utf-16" if raw.startswith(b"\xff\xfe") else "utf-8")
clues = [int(character) for character in text if character.isdecimal()]

square = "492357816"
for step in range(8):
    if all(clue in (0, int(cell)) for clue, cell in zip(clues, square)):
        break
    # Transposing and flipping in turn passes through all eight squares.
    order = "678345012" if step % 2 else "036147258"
    square = "".join(square[int(index)] for index in order)

for start in (0, 3, 6):
    print(*square[start : start + 3])
