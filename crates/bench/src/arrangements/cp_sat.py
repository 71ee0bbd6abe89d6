"""Prints what OR-tools' CP-SAT answers on one thread: `queens N`, `golomb N` or `sudoku BOARD`."""

import sys
from itertools import combinations, pairwise

from ortools.sat.python import cp_model

work, argument = sys.argv[1:]
model, solver = cp_model.CpModel(), cp_model.CpSolver()
solver.parameters.num_workers = 1


class Counter(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


if work == "queens":
    n = int(argument)
    queens = [model.new_int_var(0, n - 1, "") for _ in range(n)]
    for slope in (-1, 0, 1):
        model.add_all_different(queen + slope * row for row, queen in enumerate(queens))
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, counter := Counter())
    print(counter.count)
elif work == "golomb":
    n = int(argument)
    marks = [model.new_int_var(0, n * n - 1, "") for _ in range(n)]
    model.add(marks[0] == 0)
    for near, far in pairwise(marks):
        model.add(near < far)
    gaps = {pair: model.new_int_var(0, n * n - 1, "") for pair in combinations(range(n), 2)}
    for (one, other), gap in gaps.items():
        model.add(gap == marks[other] - marks[one])
    model.add_all_different(gaps.values())
    model.minimize(marks[-1])
    solver.solve(model)
    print(solver.value(marks[-1]))
else:
    ranges = [(1, 9) if mark == "." else (int(mark), int(mark)) for mark in argument]
    squares = [model.new_int_var(low, high, "") for low, high in ranges]
    for i in range(9):
        model.add_all_different(squares[9 * i : 9 * i + 9])
        model.add_all_different(squares[i::9])
        model.add_all_different(
            squares[i // 3 * 27 + i % 3 * 3 + j // 3 * 9 + j % 3] for j in range(9)
        )
    solver.solve(model)
    print(solver.value(squares[1]))
