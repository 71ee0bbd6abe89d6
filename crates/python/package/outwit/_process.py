"""What Outwit does to the process that it runs in."""

import atexit
import contextlib
import gc
import io
import os
import sys
import threading
from typing import NoReturn

from . import _native

_BUILT_IN_FILES = (io.BufferedWriter, io.BufferedRandom, io.FileIO)


class Halt(KeyboardInterrupt):
    """Is raised in rules whose question has been stopped."""

    def __init__(self) -> None:
        # This runs on the rules' thread, even if they go on to swallow it.
        _native.note_halt()


def leave_thread() -> None:
    """Before Python 3.13, `threading` lists for ever a foreign thread that asked for its name."""
    getattr(threading, "_active", {}).pop(threading.get_ident(), None)


def fix_string_hashes() -> None:
    """Begin the command again if need be, so that sets of strings have one order in every run."""
    words = sys.argv[1:]
    is_fixed = os.environ.get("PYTHONHASHSEED") == "0"
    has_rules = any(".py" in word.lower() or word.startswith("--load") for word in words)
    if os.name == "posix" and has_rules and not is_fixed and sys.orig_argv[-len(words) :] == words:
        command = [sys.executable, *sys.orig_argv[1:]]
        os.execve(sys.executable, command, os.environ | {"PYTHONHASHSEED": "0"})


def end(code: int) -> NoReturn:
    """End as a script does, but without freeing the interpreter, which jobs may still be in."""
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    atexit.unregister(_native.wait_for_jobs)
    atexit._run_exitfuncs()
    things = gc.get_objects()
    kinds = {it for it in set(map(type, things)) if issubclass(it, io.IOBase)}
    files = [it for it in things if type(it) in kinds]
    # Text goes to what compresses it, and that to a buffer.
    files.sort(key=lambda it: (type(it) in _BUILT_IN_FILES, not isinstance(it, io.TextIOBase)))
    for file in files:
        with contextlib.suppress(Exception):
            if file.writable():
                file.flush()
                if not isinstance(getattr(file, "buffer", file), _BUILT_IN_FILES):
                    file.close()
    os._exit(code)
