"""A game with something hidden, against an adversary who sees all and replies to each move."""

import outwit

CAUGHT = 0


class MyPuzzle(outwit.Puzzle, unit=("day", "days"), sides=("the hunter", "the fox")):
    """A fox hides in a row of holes, and moves next door each night. Look in one hole a day."""

    holes: int = 5
    """How many there are."""

    def __post_init__(self) -> None:
        if self.holes < 2:
            raise ValueError("the fox needs two holes or more")

    def starts(self) -> range:
        return range(1, self.holes + 1)

    def view(self, fox: int) -> None:
        """The hunter sees nothing."""

    def moves(self, view: None) -> range:
        return range(1, self.holes + 1)

    def replies(self, fox: int, looked_in: int) -> list[int | None]:
        """The reply None is no choice at all."""
        if fox == looked_in:
            return [None]
        return [hole for hole in (fox - 1, fox + 1) if 1 <= hole <= self.holes]

    def apply(self, fox: int, looked_in: int, next_hole: int | None) -> int:
        return CAUGHT if next_hole is None else next_hole

    def outcome(self, fox: int) -> outwit.Outcome | None:
        return outwit.Outcome.WIN if fox == CAUGHT else None

    def show_state(self, fox: int) -> str:
        return "caught" if fox == CAUGHT else f"hole {fox}"
