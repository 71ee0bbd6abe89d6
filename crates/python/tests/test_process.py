"""Outwit as a guest in somebody's process: threads, memory, files and the end."""

import gzip
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from shelf import Nim

import outwit

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells threads apart")


def test_no_thread_is_left_as_a_trace(script):
    source = """
        import outwit, shelf

        class Named(shelf.Nim):
            def start(self):
                import threading
                threading.current_thread()
                return (1, 2)

        outwit.solve(Named())
        import threading
        print(threading.enumerate() == [threading.main_thread()], threading.Thread().daemon)
    """
    assert script(source, "-S", PYTHONPATH=str(Path(outwit.__file__).parents[1])) == "True False"


def test_the_command_ends_as_a_script_does(command, tmp_path):
    shutil.copy(Path(__file__).with_name("shelf.py"), tmp_path)
    (tmp_path / "logged.py").write_text("""
import atexit, gzip, shelf
log, packed = open("log", "w"), gzip.open("log.gz", "wt")
atexit.register(log.write, "done")

class Logged(shelf.Nim):
    def __post_init__(self):
        log.write("made ")
        packed.write("made")
""")
    command("solve logged.py")
    assert (tmp_path / "log").read_text().endswith("made done")
    assert gzip.decompress((tmp_path / "log.gz").read_bytes()).startswith(b"made")


def test_rules_that_swallow_every_exception_are_stopped(script):
    source = """
        import outwit, shelf

        class Deaf(shelf.Nim):
            def moves(self, heaps):
                while True:
                    try:
                        while True:
                            heaps = tuple(heaps)
                    except:
                        pass

        try:
            outwit.solve(Deaf(), timeout=0.1)
        except outwit.OverBudget:
            print(outwit.solve(shelf.Nim()).length)
    """
    assert script(source) == "11"


def test_what_a_method_gives_once_interrupted_is_no_answer():
    class Hasty(Nim):
        def outcome(self, heaps):
            try:
                while not self.__dict__.get("is_woken"):
                    heaps = tuple(heaps)
            except:  # noqa: E722
                self.__dict__["is_woken"] = True
            return "win"

    with pytest.raises(outwit.OverBudget):
        outwit.solve(Hasty(), timeout=0.05)


def test_the_command_does_not_wait_for_c_code(command, tmp_path):
    (tmp_path / "busy.py").write_text("""
import outwit

class Busy(outwit.Duel):
    def start(self): return 0
    def moves(self, position): return [sum(range(10**15))]
    def play(self, position, move): return 0
""")
    assert "time budget" in command("solve busy.py --timeout 0.1", code=3).stdout


@on_linux
def test_each_question_has_its_own_memory(script):
    source = """
        import threading, time, outwit, shelf
        hoard, has_begun, has_ended = [], threading.Event(), threading.Event()

        class Modest(shelf.Nim):
            def start(self):
                has_begun.set()
                has_ended.wait()
                return (1, 2)

        class Greedy(shelf.Nim):
            def start(self):
                while len(hoard) < 500:
                    hoard.append(b"x" * 2**20)
                    time.sleep(0.002)

        def beside():
            has_begun.wait()
            hoard.append(b"x" * 80 * 2**20)
            try:
                outwit.solve(Greedy(), memory="20MiB")
            except outwit.OverBudget as error:
                print(error.stopped, len(hoard) < 200)
            finally:
                has_ended.set()

        for memory in ("40MiB", None):
            hoard.clear(), has_begun.clear(), has_ended.clear()
            threading.Thread(target=beside).start()
            print(outwit.solve(Modest(), memory=memory).length)
    """
    assert script(source).split() == ["memory", "True", "3"] * 2


@on_linux
@pytest.mark.parametrize("flags", ["", "--memory 8GiB"])
def test_a_limit_on_the_address_space_is_a_budget(flags):
    words = f"ulimit -v 400000; exec {sys.executable} -m outwit solve pig goal=1000 {flags}"
    done = subprocess.run(words, shell=True, capture_output=True, text=True)
    assert done.returncode == 3, done.stderr
    assert "memory" in done.stdout
