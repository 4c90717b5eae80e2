"""The DM's console."""

from flask import Flask


def mount_console(app: Flask) -> None:
    pass
