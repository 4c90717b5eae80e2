"""Tokens, of which only a hash is kept."""

import hashlib
import secrets
import time
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, insert, select

from vttbridge.store.prepared import Prepared
from vttbridge.store.records import Role, Sender
from vttbridge.store.tables import tokens

_BY_DIGEST = Prepared(select(tokens).where(tokens.c.digest == bindparam("digest")))


@dataclass(frozen=True)
class Token:
    digest: str
    campaign: int
    name: str
    role: Role
    made_at: float

    @property
    def sender(self) -> Sender:
        return Sender(self.name, self.role)


def digest_of(secret: str) -> str:
    # The secret is long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def add_token(connection: Connection, campaign: int, name: str, role: Role) -> str:
    secret = f"{role}_{secrets.token_urlsafe(24)}"
    row = {
        "digest": digest_of(secret),
        "campaign": campaign,
        "name": name,
        "role": role,
        "made_at": time.time(),
    }
    connection.execute(insert(tokens), row)
    return secret


def find_token(connection: Connection, digest: str) -> Token | None:
    row = _BY_DIGEST.first(connection, {"digest": digest})
    return Token(*row) if row else None


def list_tokens(connection: Connection, campaign: int) -> list[Token]:
    query = select(tokens).where(tokens.c.campaign == campaign).order_by(tokens.c.made_at, tokens.c.name)
    return [Token(*row) for row in connection.execute(query)]


def drop_token(connection: Connection, digest: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.digest == digest))
