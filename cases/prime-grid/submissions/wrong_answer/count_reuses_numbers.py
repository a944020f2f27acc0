"""Mistake: the count multiplies each cell's choices, so a number may be used twice."""

import re
import sys
from collections.abc import Iterator
from itertools import islice
from operator import mul

text = sys.stdin.buffer.read().decode().lower()
n = int(re.findall(r"\d+", text)[0])
numbers = range(1, n + 1)
primes = {p for p in range(3, 2 * n) if all(p % d for d in range(2, p))}
partners = {a: {b for b in numbers if a + b in primes} for a in numbers}


def count() -> int:
    corners = {a: {b: len(partners[a] & partners[b]) for b in numbers} for a in numbers}
    total = 0
    for edges in partners.values():
        beside = [[corners[edge][side] for side in edges] for edge in edges]
        for at, top in enumerate(beside):
            total += 2 * sum(sum(map(mul, top, bottom)) ** 2 for bottom in beside[:at])
    return total


def grids(cells: list[int]) -> Iterator[str]:
    at = len(cells)
    if at == 9:
        yield ("{:4}{:4}{:4}\n" * 3).format(*cells)
        return
    options = set(numbers).difference(cells)
    for back in [1] * (at % 3 > 0) + [3] * (at >= 3):
        options &= partners[cells[-back]]
    for value in sorted(options):
        yield from grids([*cells, value])


if "count" in text:
    print(count())
else:
    wanted = islice(grids([]), 1 if "first" in text else None)
    print("\n".join(wanted) or "No Solution")
