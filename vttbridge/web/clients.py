"""Serving the tabletop clients."""

from flask import Blueprint

clients = Blueprint("clients", __name__)
