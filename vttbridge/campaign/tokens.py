"""Handing out and taking back a campaign's tokens. The log names each event's sender by his token."""

from vttbridge.campaign.campaign import Campaign, tidy_name
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import fold, hint
from vttbridge.store.ledger import Ledger
from vttbridge.store.records import Role
from vttbridge.store.tokens import Token, add_token, drop_token, list_tokens


def issued(campaign: Campaign) -> list[Token]:
    with campaign.store.connect() as connection:
        return list_tokens(connection, campaign.id)


def issue(campaign: Campaign, name: str, role: Role) -> str:
    """Gives the secret, which cannot be had again."""
    name = tidy_name(name, "token")
    with campaign.store.write(campaign.id) as ledger:
        if any(fold(token.name) == fold(name) for token in list_tokens(ledger.connection, campaign.id)):
            advice = "Choose another name, or give it a new secret with `vttbridge token rotate`."
            raise Refusal("name_taken", f'There is already a token called "{name}". {advice}')
        secret = add_token(ledger.connection, campaign.id, name, role)
        ledger.commit()
    return secret


def revoke(campaign: Campaign, name: str) -> Token:
    with campaign.store.write(campaign.id) as ledger:
        token = _drop(ledger, name)
        ledger.commit()
    return token


def rotate(campaign: Campaign, name: str) -> str:
    """Revoke a token, and give a new secret with the same name and role."""
    with campaign.store.write(campaign.id) as ledger:
        old = _drop(ledger, name)
        secret = add_token(ledger.connection, campaign.id, old.name, old.role)
        ledger.commit()
    return secret


def _drop(ledger: Ledger, name: str) -> Token:
    known = list_tokens(ledger.connection, ledger.campaign)
    for token in known:
        if fold(token.name) == fold(name):
            drop_token(ledger.connection, token.digest)
            return token
    # What was typed is not repeated, as it may be the secret itself.
    nearest = hint(name, [token.name for token in known]) if known else "Make one with `vttbridge token add`."
    raise Refusal("unknown_token", f"No token has that name. {nearest}")
