import pytest


@pytest.fixture
def send(party):
    def send(text, token=None, **fields):
        return party.post("/v1/commands", {"text": text, **fields}, token)

    return send


@pytest.fixture
def say(party):
    def say(text, token=None, **fields):
        return party.ok("/v1/commands", {"text": text, **fields}, token)

    return say


@pytest.fixture
def refusal(party, send):
    """The error for a line, which must have changed nothing."""

    def refusal(text, token=None, status=422, **fields):
        before = party.campaign.state().head
        response = send(text, token, **fields)
        assert (response.status_code, party.campaign.state().head) == (status, before), response.text
        return response.json["error"]

    return refusal
