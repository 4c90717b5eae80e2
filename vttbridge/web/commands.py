"""Typed lines."""

from flask import Blueprint

commands = Blueprint("commands", __name__)
