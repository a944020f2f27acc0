"""Mistake: the board has room for 100 rows, and k = 7 needs 128."""

import re
import sys
from itertools import count, product

board = [[0] * 100 for _ in range(100)]
numbers = count(1)


def cover(top: int, left: int, size: int, hole: tuple[int, int]) -> None:
    if size == 1:
        return
    half, tile = size // 2, next(numbers)
    for down, right in product((0, 1), repeat=2):
        row, column = hole
        if ((row - top) // half, (column - left) // half) != (down, right):
            row, column = top + half - 1 + down, left + half - 1 + right
            board[row][column] = tile
        cover(top + down * half, left + right * half, half, (row, column))


k, special_row, special_column = map(int, re.findall(rb"\d+", sys.stdin.buffer.read()))
cover(0, 0, 2**k, (special_row, special_column))
for line in board[: 2**k]:
    print(*line[: 2**k])
