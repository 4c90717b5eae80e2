"""Pages that console.js keeps fresh by asking for them again."""

from collections.abc import Callable
from functools import wraps

from flask import g, request

from vttbridge.web.console.session import signed_in
from vttbridge.web.service import service


def live(page: Callable[..., str]) -> Callable[..., str | tuple[str, int]]:
    """A poll that names the present revision gets an empty answer, and no page is made."""

    @wraps(page)
    def polled(**path: str) -> str | tuple[str, int]:
        campaign = signed_in().campaign
        service().worker.watch(campaign.id)
        g.revision = f"{campaign.id}.{campaign.state().revision}"
        return ("", 204) if request.headers.get("X-Revision") == g.revision else page(**path)

    return polled
