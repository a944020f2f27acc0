"""Mistake: the table of primes ends at 100, so a larger sum is out of range."""

import sys
from collections.abc import Iterator
from itertools import combinations, product

IS_PRIME = [m > 1 and all(m % d for d in range(2, m)) for m in range(101)]

words = sys.stdin.buffer.read().decode("utf-8-sig").replace(",", " ").lower().split()
n = int(words[0])
mode = words[1] if len(words) > 1 else "all"
fit = [{b for b in range(1, n + 1) if IS_PRIME[a + b]} - {a} for a in range(n + 1)]


def edge_choices() -> Iterator[tuple[int, int, int, int]]:
    """Top, left, right and bottom, once for each eight symmetric placings."""
    for smallest in (1, 2):
        for a, b, c, d in combinations(range(smallest, n + 1, 2), 4):
            yield from ((a, b, c, d), (a, b, d, c), (a, c, d, b))


def base_grids() -> Iterator[tuple[int, ...]]:
    for top, left, right, bottom in edge_choices():
        upper = fit[top] & fit[left], fit[top] & fit[right]
        lower = fit[bottom] & fit[left], fit[bottom] & fit[right]
        for a, c, e in product(*upper, upper[0] & lower[1]):
            if a != c != e != a:
                for g in lower[0] - {a, c, e}:
                    for i in lower[1] - {a, c, e, g}:
                        yield a, top, c, left, e, right, g, bottom, i


def symmetries(grid: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for _ in range(4):
        grid = grid[6::-3] + grid[7::-3] + grid[8::-3]
        yield from (grid, grid[6:] + grid[3:6] + grid[:3])


if mode == "count":
    print(8 * sum(1 for _ in base_grids()))
else:
    grids = sorted(grid for base in base_grids() for grid in symmetries(base))
    shown = grids[:1] if mode == "first" else grids
    print("\n".join("%3d%3d%3d\n" * 3 % grid for grid in shown) or "No Solution")
