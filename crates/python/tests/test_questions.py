import functools
import itertools
import pickle
from fractions import Fraction
from urllib.parse import unquote

import pytest
from shelf import Eggs, Fox, Mastermind, Nim, Pancakes, Pig

import outwit


def test_an_answer_holds_the_authors_own_values():
    answer = outwit.solve(Nim())
    assert (answer.outcome, answer.length, answer.start) == ("win", 11, (3, 4, 5))
    assert answer.outcome is outwit.Outcome.WIN
    assert answer.line[0].move == (0, 2)
    assert answer.winning_moves == [(0, 2)]
    assert answer.json()["winning_moves"] == ["(0, 2)"]
    assert pickle.loads(pickle.dumps(answer)).line == answer.line


def test_moves_that_share_their_text_are_still_told_apart():
    class Terse(Nim):
        def show_move(self, move):
            return f"take {move[1]}"

    assert outwit.solve(Terse()).line == outwit.solve(Nim()).line


def test_values_are_compared_as_python_compares_them():
    class Alike(outwit.Deduction):
        def secrets(self):
            return [0, 1]

        def questions(self):
            return ["?"]

        def answer(self, secret, question):
            return [True, 1.0][secret]

    class Colliding(Alike):
        def answer(self, secret, question):
            return [-1, -2][secret]

    assert hash(-1) == hash(-2)
    assert outwit.solve(Alike()).outcome == "loss"
    assert outwit.solve(Colliding()).line == [("?", None), (outwit.Verdict(0), None)]


def test_flags_are_keywords():
    assert outwit.solve(Nim(), outcome_only=True).length is None
    assert outwit.solve(Nim(), side="second").outcome == "loss"
    assert outwit.solve(Nim(), max_rounds=3).failure == "too_long"
    assert outwit.solve(Nim(), start=(1, 1)).length == 2
    assert outwit.solve(Nim, heaps=(2,), engine="exhaustive", memory="1GiB").length == 1
    assert outwit.solve(Nim(misere=True), heaps=(1,)).outcome == "loss"
    assert outwit.trace(Fox(), lambda _: 2, start=2).length == 1


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"heap": 3}, "did you mean `heaps`"),
        ({"side": "third"}, "unknown side"),
        ({"timeout": -1}, "`timeout` must be"),
        ({"timeout": "5"}, "`timeout` must be"),
        ({"memory": "plenty"}, "`memory` must be"),
        ({"threads": 0}, "`threads` must be"),
        ({"max_rounds": -1}, "`max_rounds` must be"),
        ({"start": "nowhere"}, "is not a start"),
    ],
)
@pytest.mark.parametrize("puzzle", [Nim(), "nim"])
def test_bad_keywords_are_named(puzzle, keywords, words):
    with pytest.raises(
        outwit.BadInput, match=None if puzzle == "nim" and "start" in keywords else words
    ):
        outwit.solve(puzzle, **keywords)


def test_built_in_puzzles_have_their_own_engines():
    answer = outwit.solve("barman", glasses=8, sight="Count")
    assert (answer.length, answer.params.glasses) == (12, 8)
    assert answer.engine != "generic"
    assert outwit.odds("mastermind", pegs=2).mean_length.exact == Fraction(11, 3)
    assert outwit.study("octal", "grundy", code="0.77", heap=5, up_to=5).result.values == [
        0,
        1,
        2,
        3,
        1,
        4,
    ]
    assert outwit.count("pebbles", rows=12, cols=12).count > 2**64
    assert "barman" in outwit.puzzles()


def test_a_function_is_verified_or_refuted():
    assert outwit.verify(Nim(), Nim().zero_sum).holds
    assert outwit.verify(Nim(), "zero-sum").holds
    assert outwit.verify(Nim(heaps=(2, 2)), "zero-sum", side="second").length == 4
    refuted = outwit.verify(Nim(), lambda heaps: Nim().moves(heaps)[0])
    assert (refuted.holds, refuted.failure, refuted.line[0].move) == (False, "loss", (0, 1))
    assert "outwit trace" not in str(refuted)
    illegal = outwit.verify(Nim(), lambda heaps: (0, 9))
    assert (illegal.failure, illegal.line) == ("illegal_move", [((0, 9), None)])
    assert outwit.verify(Nim(), lambda heaps: None).failure == "gave_up"


class Sweep:
    def __init__(self, *holes):
        self.holes = holes

    def begin(self):
        return 0

    def choose(self, day, view):
        return self.holes[day], (day + 1) % len(self.holes)


def test_an_object_remembers():
    assert outwit.verify(Fox(), Sweep(2, 3, 4, 4, 3, 2)).length == 6
    assert outwit.verify(Fox(), Sweep(2, 3, 4, 5)).failure == "loop"
    assert outwit.odds(Fox(holes=2), Sweep(1)).mean_length.exact == Fraction(3, 2)


def test_a_deductions_function_is_shown_what_is_possible():
    first = outwit.odds(Mastermind(pegs=1, colours=4), lambda possible: possible[0])
    assert [(it.length, it.chance.exact) for it in first.lengths] == [
        (length, Fraction(1, 4)) for length in (1, 2, 3, 4)
    ]


def test_a_built_in_puzzle_is_played_in_its_notation():
    def first_free(board):
        return board.replace("/", "").index(".") + 1

    assert outwit.verify("tic-tac-toe", first_free, side="second").failure == "loss"


def test_a_gambles_strategy_is_measured():
    answer = outwit.verify(Pig(), lambda table: "hold" if table[2] else "roll")
    assert answer.gives_up.exact == answer.best_payoff.exact - answer.payoff.exact > 0
    assert (answer.slips[0].move, answer.slips[0].best) == ("hold", "roll")
    assert isinstance(answer.slips[0].position, tuple)
    game = outwit.trace(Pig(), "optimal", seed=1)
    assert Pig().payoff(game.line[-1].reply.result) == game.payoff.exact


def test_a_script_and_a_hint_take_values():
    game = outwit.trace(Nim(heaps=(2, 3)), "zero-sum", [(0, 2)])
    assert game.line == [((1, 1), (0, 2)), ((1, 2), None)]
    best = outwit.hint(Nim(), after=[(2, 5)]).moves[0]
    assert (best.move, best.outcome) == ((1, 1), "win")


@pytest.mark.parametrize(
    "puzzle", [Nim(heaps=(1, 2, 2)), Fox(holes=4), Pancakes(stack=(2, 4, 1, 3))]
)
def test_a_proof_is_checked_from_the_class_alone(puzzle, tmp_path):
    length = outwit.solve(puzzle, proof=tmp_path / "proof.ron").length
    checked = outwit.check(tmp_path / "proof.ron", type(puzzle))
    assert (checked.holds, checked.complete, checked.length) == (True, True, length)
    assert outwit.verify(puzzle, tmp_path / "proof.ron").length == length


@pytest.mark.parametrize("cls", [Nim, Pancakes, Mastermind, Eggs, Pig, Fox])
def test_each_kind_conforms(cls):
    assert outwit.conform(cls()).holds


def test_a_notebook_is_given_pictures_and_text_stays_text():
    class Marked(Nim):
        def show_move(self, move):
            return f"<b>{move}"

    class Drawn(Marked):
        def scene(self, heaps):
            return [["<i>"] * size for size in heaps]

    assert "<b>" not in outwit.solve(Marked())._repr_html_()
    drawn = outwit.solve(Drawn())
    assert "&lt;i&gt;" in drawn.svg()
    assert "<svg" in unquote(drawn._repr_html_())
    assert 'class="chart"' in outwit.census(Pancakes()).svg()
    assert 'class="chart"' in outwit.odds(Mastermind()).svg()


def test_explain_gives_a_strategy_that_verify_takes():
    answer = outwit.explain(Mastermind())
    assert (answer.length, answer.complete) == (outwit.solve(Mastermind()).length, True)
    assert outwit.verify(Mastermind(), answer.strategy).length == answer.length
    assert answer.svg().count("<text") > answer.nodes
    assert "<details" in answer.html()
    assert outwit.explain(Mastermind(), after=[(0, 1)]).nodes < answer.nodes


def test_explain_takes_a_function_and_refutes_a_wrong_one():
    assert "Play (0, 2) at:" in str(outwit.explain(Nim(), Nim().zero_sum))
    assert outwit.explain(Nim(), Nim().timid).holds is False


def test_solutions_are_those_that_count_counts():
    puzzle = Pancakes(stack=(5, 3, 6, 1, 4, 2))
    lines = [tuple(it.move for it in one.line) for one in outwit.solutions(puzzle).solutions]
    assert len(set(lines)) == outwit.count(puzzle).count > 2
    for line in lines:
        assert puzzle.is_solved(functools.reduce(puzzle.play, line, puzzle.stack))
    assert outwit.solutions(puzzle, limit=2).listed == 2


class Mutilated(outwit.Solitaire):
    """Dominoes on a board with two opposite corners cut off."""

    side: int = 6

    def start(self):
        last = self.side - 1
        return frozenset(itertools.product(range(self.side), repeat=2)) - {(0, 0), (last, last)}

    def moves(self, free):
        row, col = min(free)
        return [((row, col), it) for it in [(row + 1, col), (row, col + 1)] if it in free]

    def play(self, free, domino):
        return free - set(domino)

    def is_solved(self, free):
        return not free

    def cover(self, free):
        pairs = [((r, c), it) for r, c in free for it in [(r + 1, c), (r, c + 1)] if it in free]
        return outwit.Cover(sorted(free), {pair: pair for pair in pairs})


def test_a_cover_gives_a_proof_by_colouring(tmp_path):
    proof = tmp_path / "proof.ron"
    assert outwit.solve(Mutilated(), proof=proof).outcome == "loss"
    assert "Colouring" in proof.read_text()
    assert outwit.check(proof, Mutilated).holds


def test_a_deductions_costs_and_weights():
    class Find(outwit.Deduction):
        def secrets(self):
            return range(1, 4)

        def questions(self):
            return self.secrets()

        def answer(self, secret, guess):
            return secret == guess

    class Dear(Find):
        def cost(self, guess):
            return 10 * guess

    class Loaded(Find):
        def weight(self, secret):
            return 0.8 if secret == 3 else 0.1

    class Helped(Loaded):
        def answer(self, secret, guess):
            return self.weight(secret) > 0 and secret == guess

    assert outwit.solve(Dear()).length == 30
    means = [outwit.odds(it()).mean_length.exact for it in (Find, Loaded, Helped)]
    assert means == [Fraction(5, 3), Fraction(6, 5), Fraction(5, 3)]
