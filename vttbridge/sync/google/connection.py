"""One signed-in line to one spreadsheet. Nothing else imports gspread."""

from typing import Any
from urllib.parse import quote

import requests
from google.auth.exceptions import RefreshError, TransportError
from google.auth.transport.requests import AuthorizedSession, Request
from google.oauth2.service_account import Credentials
from gspread.exceptions import APIError
from gspread.http_client import HTTPClient

from vttbridge.sync.google import failures
from vttbridge.sync.google.addresses import is_on_this_computer
from vttbridge.sync.google.key import Key
from vttbridge.sync.google.queries import Json

SCOPE = "https://www.googleapis.com/auth/spreadsheets"
TIMEOUT = (5.0, 20.0)  # Seconds to connect, and seconds of silence after that.


class Connection:
    def __init__(self, key: Key, address: str, spreadsheet_id: str) -> None:
        self.key = key
        self._url = f"{address}/v4/spreadsheets/{quote(spreadsheet_id, safe='')}"
        # Built from these fields alone: others in a key file would make google-auth call further hosts.
        credentials = Credentials(key.signer, key.email, key.token_uri, scopes=[SCOPE])  # type: ignore[no-untyped-call]
        sign_in = requests.Session()
        sign_in.hooks["response"].append(_fail_if_busy)
        session = AuthorizedSession(credentials, max_refresh_attempts=1, auth_request=Request(sign_in))  # type: ignore[no-untyped-call]
        # Loopback may be plain http, which must not go through a proxy.
        sign_in.trust_env = not is_on_this_computer(key.token_uri)
        session.trust_env = not is_on_this_computer(address)
        self._client = HTTPClient(credentials, session)
        self._client.set_timeout(TIMEOUT)

    def get(self, query: Json) -> bytes:
        return self._send("get", self._url, query, None)

    def batch_update(self, query: Json, body: Json) -> bytes:
        return self._send("post", f"{self._url}:batchUpdate", query, body)

    def _send(self, method: str, url: str, query: Json, body: Json | None) -> bytes:
        try:
            return self._client.request(method, url, params=query, json=body).content
        except APIError as error:
            reply = error.response
            raise failures.of_request(
                reply.status_code, reply.content, self.key.email, writing=body is not None
            ) from None
        except RefreshError as error:
            raise failures.of_sign_in(error.args[-1]) from None
        except requests.Timeout as error:
            raise failures.unreachable("Google did not answer in time") from error
        except (OSError, TransportError) as error:
            raise failures.unreachable("Google cannot be reached") from error
        except (LookupError, TypeError, ValueError) as error:
            # gspread and google-auth both trip over a body of the wrong shape.
            raise failures.garbled() from error


def _fail_if_busy(response: requests.Response, **_: Any) -> None:
    """Left alone, google-auth would sleep and try again, holding up every other workbook."""
    if response.status_code >= 500 or response.status_code in (408, 429):
        response.raise_for_status()
