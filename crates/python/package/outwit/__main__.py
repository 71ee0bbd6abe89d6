"""The command `outwit`, which can load Python files."""

import sys
from typing import NoReturn

from . import _native, _process
from ._load import Loader


def main() -> NoReturn:
    """Run the command line, and end the process."""
    _process.fix_string_hashes()
    # What a puzzle prints must not mix with an answer.
    sys.stdout = sys.stderr
    _process.end(_native.run_command(["outwit", *sys.argv[1:]], Loader()))


if __name__ == "__main__":
    main()
