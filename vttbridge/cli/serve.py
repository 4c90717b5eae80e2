import gc
import logging
import threading

import click

from vttbridge.campaign.campaign import Campaign
from vttbridge.cli.context import google, open_store
from vttbridge.cli.greeting import greet, links_now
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
    store, settings = open_store(), Settings.from_environment()
    worker = Worker(store, google().open)
    app = create_app(settings, store, worker)
    server = Server(app, settings, host, port)
    campaigns = [Campaign(store, number) for number in store.campaigns().values()]
    before = {campaign: links_now(campaign) for campaign in campaigns}
    # What is loaded by now lives for good, so the collector need not stop a reply to look through it.
    gc.freeze()
    worker.start()
    server.start()
    click.echo(f"Listening on http://{host}:{server.port}")
    threading.Thread(target=greet, args=(app, before, host, server.port), daemon=True).start()
    wait_for_signal()
    server.stop()
    worker.stop()
