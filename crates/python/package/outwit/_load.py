"""The puzzles of a file, for the command line."""

import os
import site
import sys
import sysconfig
import types
from pathlib import Path
from typing import Any

from ._contract import missing
from ._errors import BadInput
from ._kinds.rules import Rules
from ._listing import Listing, of_class


def _run(path: Path) -> types.ModuleType:
    try:
        source = path.read_bytes()
    except OSError as why:
        raise BadInput(f"cannot read {path}: {why.strerror}") from None
    # Its own name could be that of a module in use.
    module = types.ModuleType(f"outwit_file_{len(sys.modules)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.insert(0, str(path.resolve().parent))
    exec(compile(source, path, "exec"), vars(module))
    return module


class Loader:
    """Runs files, and notes what else they were made from."""

    def __init__(self) -> None:
        self._opened: set[Path] = set()
        self._is_loading = False
        self._folders: set[Path] = set()

    def load(self, file: str) -> list[tuple[str, Listing]]:
        """The puzzles that a file defines."""
        if not self._folders:
            sys.addaudithook(self._hear)
        self._folders |= {Path(file).resolve().parent, Path.cwd()}
        self._is_loading = True
        try:
            return _puzzles(file, _run(Path(file)))
        finally:
            self._is_loading = False

    def _hear(self, event: str, args: tuple[Any, ...]) -> None:
        if self._is_loading and event == "open":
            path, _, flags = args
            if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_RDWR):
                self._opened.add(Path(os.path.abspath(os.fsdecode(path))))

    def sources(self) -> list[Path]:
        """The user's own modules, and the files near them that they read as they were loaded."""
        named = (getattr(it, "__dict__", {}).get("__file__") for it in [*sys.modules.values()])
        opened = (it.resolve() for it in self._opened if it.suffix != ".pyc")
        files = {Path(it).resolve() for it in named if isinstance(it, str)}
        files |= {it for it in opened if any(map(it.is_relative_to, self._folders))}
        installed = [*sysconfig.get_paths().values(), *site.getsitepackages()]
        installed = [it for it in installed if it != sysconfig.get_path("data")]
        installed += [site.getusersitepackages(), os.path.dirname(__file__), sys.argv[0]]
        foreign = [Path(it).resolve() for it in installed]
        own = [it for it in files if it.is_file() and not any(map(it.is_relative_to, foreign))]
        return sorted(own, key=lambda it: it.parts[::-1])


def _puzzles(file: str, module: types.ModuleType) -> list[tuple[str, Listing]]:
    """A base for others is none."""
    defined = dict.fromkeys(
        it
        for name, it in vars(module).items()
        if isinstance(it, type) and issubclass(it, Rules)
        if it.__module__ == module.__name__ and not name.startswith("_")
    )
    puzzles = [cls for cls in defined if not (missing(cls) and cls.__subclasses__())]
    if not puzzles:
        raise BadInput(
            f"{file} defines no puzzle\n"
            "write a subclass of `outwit.Duel` or another kind; `outwit new FILE.py` makes one"
        )
    return [(cls.__name__, of_class(cls)) for cls in puzzles]
