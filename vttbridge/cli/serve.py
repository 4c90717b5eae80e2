import logging

import click

from vttbridge.cli.context import google, open_store
from vttbridge.settings import Settings
from vttbridge.sync.worker import Worker
from vttbridge.web.app import create_app
from vttbridge.web.server import Server, wait_for_signal

PORT = 8420


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones on your wifi in.")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True)
def serve(host: str, port: int) -> None:
    """Run the webhook, the console and the sync, until Ctrl+C.

    \b
    vttbridge serve --host 0.0.0.0
    """
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("vttbridge").setLevel(logging.INFO)
    store = open_store()
    worker = Worker(store, google().open)
    settings = Settings.from_environment()
    server = Server(create_app(settings, store, worker), settings, host, port)
    worker.start()
    server.start()
    click.echo(f"Listening on http://{host}:{server.port}")
    wait_for_signal()
    server.stop()
    worker.stop()
