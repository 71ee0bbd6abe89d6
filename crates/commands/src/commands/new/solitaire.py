"""A puzzle for one player. Positions and moves are any values."""

import outwit

Water = tuple[int, int]


class MyPuzzle(outwit.Solitaire):
    """Measure out some water with two jugs, a tap and a drain."""

    small: int = 3
    """What the small jug holds."""
    large: int = 5
    """What the large jug holds."""
    wanted: int = 4
    """How much is to stand in one jug."""

    def start(self) -> Water:
        return (0, 0)

    def moves(self, water: Water) -> list[str]:
        return [move for move, after in self.choices(water).items() if after != water]

    def play(self, water: Water, move: str) -> Water:
        return self.choices(water)[move]

    def is_solved(self, water: Water) -> bool:
        return self.wanted in water

    def choices(self, water: Water) -> dict[str, Water]:
        small, large = water
        down, up = min(large, self.small - small), min(small, self.large - large)
        return {
            "fill small": (self.small, large),
            "fill large": (small, self.large),
            "empty small": (0, large),
            "empty large": (small, 0),
            "pour small": (small - up, large + up),
            "pour large": (small + down, large - down),
        }

    def scene(self, water: Water) -> list[Water]:
        return [water]
