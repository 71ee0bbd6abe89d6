"""Prints the tilings of 9x12 by triominoes, by the table that one would write by hand."""

from collections import Counter

COLS, ROWS = 9, 12
# Each as (down, right) from its first square.
SHAPES = [
    [(0, 1), (0, 2)],
    [(1, 0), (2, 0)],
    [(0, 1), (1, 0)],
    [(0, 1), (1, 1)],
    [(1, 0), (1, 1)],
    [(1, 0), (1, -1)],
]

ways = Counter({0: 1})
for square in range(ROWS * COLS):
    row, col = divmod(square, COLS)
    masks = [
        1 + sum(1 << down * COLS + right for down, right in shape)
        for shape in SHAPES
        if all(row + down < ROWS and 0 <= col + right < COLS for down, right in shape)
    ]
    after: Counter[int] = Counter()
    for filled, count in ways.items():
        for mask in [0] if filled & 1 else masks:
            if not filled & mask:
                after[(filled | mask) >> 1] += count
    ways = after
print(ways[0])
