"""Serving the tabletop clients, with this service's address filled in. They hold no token, so they need none."""

import io
import re
import zipfile
from importlib import metadata, resources

from flask import Blueprint, Response, abort, request

clients = Blueprint("clients", __name__, url_prefix="/clients")

_FILES = resources.files("vttbridge") / "clients"
# The host goes into scripts, so it may hold nothing that could end a string or a comment.
_HOST = re.compile(r"([a-z0-9][a-z0-9._-]*|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
_PUBLIC_NAME = re.compile(r".+\.(?!(local|lan|localhost|internal)$)[a-z][a-z0-9-]+")
_MODULE_SYNTAX = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)
_USERSCRIPT = (
    "shared/service", "shared/applying", "shared/elements", "shared/names",
    "roll20/settings", "roll20/messages", "roll20/chat", "roll20/lines", "roll20/apply", "roll20/main",
)  # fmt: skip


@clients.get("/foundry/module.json")
def foundry_manifest() -> Response:
    """The address to give Foundry's "Install Module"."""
    return Response(_filled("foundry/module.json"), mimetype="application/json")


@clients.get("/foundry/vttbridge.zip")
def foundry_module() -> Response:
    """The Foundry module."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("module.json", _filled("foundry/module.json"))
        for folder in ("foundry", "shared"):
            for name in sorted(file.name for file in (_FILES / folder).iterdir()):
                if name.endswith((".js", ".css")):
                    archive.writestr(f"{folder}/{name}", _filled(f"{folder}/{name}"))
    return Response(packed.getvalue(), mimetype="application/zip")


@clients.get("/roll20.user.js")
def roll20_userscript() -> Response:
    """The Roll20 userscript."""
    # A userscript is one file, and cannot import.
    script = _MODULE_SYNTAX.sub("", "\n".join(_filled(f"{name}.js") for name in _USERSCRIPT))
    whole = f'{_filled("roll20/header.txt")}\n(() => {{\n"use strict";\n\n{script}}})();\n'
    return Response(whole, mimetype="text/javascript")


@clients.get("/maptool.txt")
def maptool_macro() -> Response:
    """The MapTool macro."""
    return Response(_filled("maptool/bridge.txt"), mimetype="text/plain")


@clients.after_request
def never_cached(response: Response) -> Response:
    response.cache_control.no_store = True
    return response


def _filled(name: str) -> str:
    address, host = _own_address()
    return (
        _FILES.joinpath(*name.split("/"))
        .read_text(encoding="utf-8")
        .replace("{{address}}", address)
        .replace("{{host}}", host)
        .replace("{{version}}", metadata.version("vttbridge"))
    )


def _own_address() -> tuple[str, str]:
    """The address by which we were reached, and its host without the port."""
    host = request.host.lower()
    if not (match := _HOST.fullmatch(host)):
        abort(400, "That is no address to put in a client. Open this page by the service's usual address.")
    # A public name with no port is a tunnel or a proxy, which speaks https outside and http to us.
    secure = request.is_secure or _PUBLIC_NAME.fullmatch(host)
    return f"{'https' if secure else 'http'}://{host}", match[1]
