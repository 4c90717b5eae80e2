"""The pages a DM reads between games."""

from flask import Blueprint

review = Blueprint("review", __name__)
