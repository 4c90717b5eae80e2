"""The pages a DM reads between games."""

from vttbridge.web.console.review.pages import review

__all__ = ["review"]
