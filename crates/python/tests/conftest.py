import os
import shlex
import subprocess
import sys
import textwrap

import pytest


@pytest.fixture
def command(tmp_path):
    """Runs `outwit …` in a folder of its own, and checks its exit code."""

    def run(words, code=0, typed="", **env):
        done = subprocess.run(
            [sys.executable, "-m", "outwit", *shlex.split(words)],
            cwd=tmp_path,
            input=typed,
            capture_output=True,
            text=True,
            timeout=300,
            env=os.environ | env,
        )
        assert done.returncode == code, done.stdout + done.stderr
        assert "panicked" not in done.stderr
        return done

    return run


@pytest.fixture
def script():
    """Runs source in an interpreter of its own, and gives what it prints."""

    def run(source, *flags, **env):
        done = subprocess.run(
            [sys.executable, *flags, "-c", textwrap.dedent(source)],
            cwd=os.path.dirname(__file__),
            capture_output=True,
            text=True,
            timeout=300,
            env=os.environ | env,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    return run
