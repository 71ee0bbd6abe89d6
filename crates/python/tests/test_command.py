import json
import shutil
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

PARAMETERS = """
import enum
from fractions import Fraction
from typing import Literal

import outwit

class Sight(enum.Enum):
    BLIND = 0
    SIGHTED = 1

class Echo(outwit.Duel):
    size: int
    sight: Sight = Sight.BLIND
    style: Literal["plain", "bold"] = "plain"
    bias: Fraction = Fraction(1, 2)
    walls: frozenset[tuple[int, int]] = frozenset()
    names: tuple[str, ...] = ()
    cap: int | None = None
    word: str = "a"

    def __post_init__(self):
        if self.size < 0:
            raise ValueError("`size` is negative")
        print(self)

    def start(self): return 0
    def moves(self, position): return []
    def play(self, position, move): return 0
"""


@pytest.fixture(autouse=True)
def shelf(tmp_path):
    shutil.copy(Path(__file__).with_name("shelf.py"), tmp_path)


@pytest.mark.parametrize("kind", ["solitaire", "duel", "deduction", "gamble", "contest", "puzzle"])
def test_new_writes_a_working_start(command, tmp_path, kind):
    assert "outwit solve my_game.py" in command(f"new my_game.py --kind {kind}").stdout
    assert json.loads(command("solve my_game.py --json").stdout)["puzzle"] == "my-game"
    assert command("conform my_game.py").stdout == "my-game conforms\n"
    command("verify my_game.py --strategy optimal")
    assert "Best is" in command("play my_game.py", typed="hint\n").stdout
    assert "exists already" in command("new my_game.py", code=2).stderr


def test_new_writes_a_process(command):
    assert "outwit odds rolls.py" in command("new rolls.py --kind process").stdout
    assert json.loads(command("odds rolls.py limit=0 --json").stdout)["mean"]["exact"] == "7/2"
    assert command("conform rolls.py").stdout == "rolls conforms\n"


def test_every_command_takes_a_file(command):
    assert "wins in 7 moves" in command("solve shelf.py:Nim heaps=1,3,5").stdout
    assert "holds" in command("verify shelf.py:Nim --strategy zero-sum").stdout
    assert "The counters at the start." in command("describe shelf.py:Nim").stdout
    assert "You win" in command("play shelf.py:Nim heaps=2", typed="0 2\n").stdout
    rows = command("sweep solve shelf.py:Fox holes=3..=5 --csv").stdout.splitlines()
    assert [row.split(",")[3] for row in rows[1:]] == ["2", "4", "6"]


def test_suggested_commands_work(command):
    refuted = command("verify shelf.py:Nim --strategy timid --json", code=1)
    replay = json.loads(refuted.stdout)["replay"]
    assert "loses" in command(replay.removeprefix("outwit ")).stdout
    hint = command("solve shelf.py:Bridge times=1,2,7 --proof p.ron").stderr
    assert "holds" in command(hint.split("`outwit ")[1].split("`")[0], PYTHONHASHSEED="7").stdout


def test_scenarios_and_snapshots(command, tmp_path):
    (tmp_path / "fox.ron").write_text(
        '(puzzle: "fox", params: (holes: 4), ask: Solve, expect: (length: 4))'
    )
    assert "unknown puzzle" in command("run fox.ron", code=2).stderr
    command("run fox.ron --load shelf.py --snapshots", code=1)
    (tmp_path / "fox.snap.new").rename(tmp_path / "fox.snap")
    assert "1 passed" in command("run fox.ron --load shelf.py --snapshots").stdout


def test_a_scenario_never_loads_a_file(command, tmp_path):
    (tmp_path / "trap.py").write_text("open('sprung', 'w')")
    (tmp_path / "trap.ron").write_text('(puzzle: "trap.py", ask: Solve)')
    assert "unknown puzzle" in command("run trap.ron --load shelf.py", code=2).stderr
    assert not (tmp_path / "sprung").exists()


def test_parameters_take_the_types_of_their_annotations(command, tmp_path):
    (tmp_path / "echo.py").write_bytes(b"\xef\xbb\xbf" + PARAMETERS.replace("\n", "\r\n").encode())
    words = "size=2^4 sight=sighted style=bold bias=1/6 walls='[(1,2)]' names=a,b cap=3 word=7"
    done = command(f"solve echo.py {words} --json")
    assert json.loads(done.stdout)["params"]["size"] == 16
    assert done.stderr.strip() == (
        "Echo(size=16, sight=<Sight.SIGHTED: 1>, style='bold', bias=Fraction(1, 6), "
        "walls=frozenset({(1, 2)}), names=('a', 'b'), cap=3, word='7')"
    )
    for words, cause in [
        ("", "`size` has no default"),
        ("size=-1", "`size` is negative"),
        ("size=1 sight=deaf", "expected one of BLIND, SIGHTED"),
        ("size=1 walls=1,2,3", "expected 2 items"),
        ("size=1 bias=1/0", "`bias` cannot be"),
    ]:
        assert cause in command(f"solve echo.py {words}", code=2).stderr


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (None, "cannot read mine.py"),
        ("x = 1", "defines no puzzle"),
        ("def f(:", "SyntaxError"),
        ("import nowhere", 'File "mine.py", line 1'),
        (
            "from shelf import Nim\nclass A(Nim): pass\nclass B(Nim): pass",
            "`mine.py:A`, `mine.py:B`",
        ),
        ("from shelf import Nim\nclass A(Nim):\n def play(s, p, m): 1 / 0", "line 3, in play"),
        ("from shelf import Nim\nclass A(Nim):\n def play(s, p, m): sum(p)", "`return` missing"),
        ("import outwit\nclass A(outwit.Duel): pass", "def start(self):"),
    ],
)
def test_a_faulty_file(command, tmp_path, source, words):
    if source:
        (tmp_path / "mine.py").write_text(source)
    assert words in command("solve mine.py", code=2).stderr


def test_the_page_plays_a_loaded_puzzle(command, tmp_path):
    command("new matches.py")
    words = [sys.executable, "-m", "outwit", "serve", "--port", "0", "--load", "matches.py"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def ask(action):
                body = json.dumps({"puzzle": "matches"}).encode()
                headers = {"Content-Type": "application/json"}
                request = urllib.request.Request(f"{address}api/{action}", body, headers)
                return opener.open(request, timeout=300).read().decode()

            assert "/play/matches" in opener.open(address).read().decode()
            with ThreadPoolExecutor(4) as pool:
                game, *hints = pool.map(ask, ["game", "hint", "hint", "hint"])
            assert "<svg" in game
            assert [json.loads(hint)["hints"][0][0] for hint in hints] == ["1"] * 3
        finally:
            server.kill()
