"""Checkpoints, shards and suggested commands, for rules that are in a file."""

import json
import re
import shlex

import pytest

RULES = """
import outwit
from limits import MOST

class Take(outwit.Duel):
    left: int = 5
    least: int = 1
    t: str = ""
    words: tuple[str, ...] = ()

    def start(self): return self.left
    def moves(self, left): return range(self.least, min(MOST, left) + 1)
    def play(self, left, taken): return left - taken

    @outwit.strategy
    def one(self, left): return 1
"""
SWEEP = "sweep solve take.py left=1..=4"


def write(folder, newline="\n"):
    folder.mkdir(exist_ok=True)
    (folder / "take.py").write_text(RULES, newline=newline)
    (folder / "limits.py").write_text("MOST = 3\n", newline=newline)


@pytest.fixture(autouse=True)
def rules(tmp_path):
    write(tmp_path)


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("take.py", "least: int = 1", "least: int = 2", "the default of `least` changed"),
        ("take.py", "left - taken", "max(0, left - 2 * taken)", "the rules changed"),
        ("limits.py", "3", "10", "the rules changed"),
    ],
)
def test_an_edit_outdates_checkpoints_and_shards(command, tmp_path, file, old, new, cause):
    command(f"{SWEEP} --checkpoint saved")
    assert "resumed" in command(f"{SWEEP} --checkpoint saved -v").stderr
    (tmp_path / "a").write_text(command(f"{SWEEP} --shard 1/2").stdout)
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    assert cause in command(f"{SWEEP} --checkpoint saved", code=2).stderr
    (tmp_path / "b").write_text(command(f"{SWEEP} --shard 2/2").stdout)
    assert cause in command("merge a b", code=2).stderr


def test_shards_of_copies_of_the_rules_merge(command, tmp_path):
    write(tmp_path / "far", newline="\r\n")
    far = SWEEP.replace("take.py", "far/take.py")
    (tmp_path / "a").write_text(command(f"{SWEEP} --shard 1/2", PYTHONHASHSEED="1").stdout)
    (tmp_path / "b").write_text(command(f"{far} --shard 2/2", PYTHONHASHSEED="2").stdout)
    assert command("merge a b").stdout == command(SWEEP).stdout


@pytest.mark.parametrize("text", [" pad ", "a\x01b", "it's", "@limits.py"])
def test_a_replay_names_the_file_and_keeps_its_text(command, text):
    given = shlex.quote(f't="{text}"')
    refuted = json.loads(command(f"verify take.py {given} --strategy one --json", code=1).stdout)
    assert refuted["replay"].startswith("outwit trace take.py ")
    again = command(refuted["replay"].removeprefix("outwit ") + " --json")
    assert json.loads(again.stdout)["params"]["t"] == text


def test_what_explain_and_describe_suggest_runs(command):
    printed = command("explain take.py left=3001").stdout + command("describe take.py").stdout
    suggested = re.findall(r"outwit ((?:explain|solve) [^`\n]*)", printed)
    assert len(suggested) >= 2
    for words in suggested:
        command(words)


def test_a_list_of_words_is_read_from_a_file(command, tmp_path):
    (tmp_path / "words.txt").write_text('ice cream\n007\n"a", b\n')
    answer = json.loads(command("solve take.py words=@words.txt --json").stdout)
    assert answer["params"]["words"] == ["ice cream", "007", '"a", b']
