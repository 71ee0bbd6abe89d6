"""Chance alone. Write it as you would simulate it, and the odds are worked out exactly."""

import outwit


class MyPuzzle(outwit.Process, unit=("roll", "rolls")):
    """Roll a die until the sum passes a limit. What is the sum then?"""

    limit: int = 12
    """The sum to pass."""

    def start(self) -> int:
        return 0

    def step(self, total: int, dice: outwit.Dice) -> int:
        """The dice also have `randint`, `rolls`, `flip`, `choice`, `sample` and `shuffled`."""
        return total + dice.roll(6)

    def result(self, total: int) -> int | None:
        """None while it goes on."""
        return total if total > self.limit else None
