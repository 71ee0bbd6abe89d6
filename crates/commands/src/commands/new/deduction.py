"""A secret that is found by asking. Secrets, questions and answers are any values."""

import outwit


class MyPuzzle(outwit.Deduction):
    """Find a number by asking whether it is at most some other."""

    size: int = 20
    """The number is from 1 to this."""

    def secrets(self) -> range:
        return range(1, self.size + 1)

    def questions(self) -> range:
        return range(1, self.size + 1)

    def answer(self, secret: int, question: int) -> str:
        return "yes" if secret <= question else "no"

    def show_question(self, question: int) -> str:
        return f"at most {question}"

    @outwit.strategy
    def halve(self, possible: tuple[int, ...]) -> int:
        """Split the numbers that are still possible in the middle."""
        return possible[(len(possible) - 1) // 2]
