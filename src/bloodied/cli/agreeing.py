"""Asking before new rules heal or harm anyone."""

import sys

import typer

from bloodied.cli.output import console, harmless


def agree(changing: list[str]) -> bool:
    """A piped script isn't asked. Its entry in the log names them."""
    if not sys.stdin.isatty():
        return True
    console().print(harmless("\n  ".join(["Under these rules:", *changing])), style="yellow")
    return typer.confirm("Change the rules?")
