"""Cleaning up after a process that was killed outright."""

import subprocess
import sys


def python(module: str, *arguments: object) -> list[str]:
    """The command that runs a module with this Python, whatever files the current folder holds."""
    return [sys.executable, "-Pm", module, *map(str, arguments)]


class Lifeline:
    """A shell that runs `command` when our end of its pipe closes, as it does however we die."""

    def __init__(self, command: list[str]) -> None:
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", 'read -r _; "$@"', "lifeline", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def dismiss(self) -> None:
        self._shell.kill()
        self._shell.communicate()
