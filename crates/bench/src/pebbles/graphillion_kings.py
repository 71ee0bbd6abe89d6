"""Prints the number of king-step solutions on an n x n board, counted by Graphillion."""

import sys
from itertools import product

from graphillion import GraphSet

n = int(sys.argv[1])
# A solution is a perfect matching of pebbles to squares. The edges are in row order.
edges = [
    (("pebble", row, col), ("square", row + down, col + right))
    for row, col in product(range(n), repeat=2)
    for down, right in product((-1, 0, 1), repeat=2)
    if (down, right) != (0, 0) and 0 <= row + down < n and 0 <= col + right < n
]
GraphSet.set_universe(edges, traversal="as-is")
print(GraphSet.perfect_matchings().len())
