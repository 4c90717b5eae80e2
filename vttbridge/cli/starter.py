from pathlib import Path

import click

from vttbridge.sync.starter import write_starter


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="party.xlsx")
def starter(file: Path) -> None:
    """Write a workbook for a new group.

    \b
    vttbridge starter party.xlsx
    """
    try:
        write_starter(file)
    except OSError as error:
        raise click.ClickException(
            f"Cannot write {file}: {error.strerror or error}. Choose another name."
        ) from None
    click.echo(f"Wrote {file}. In a new Google Sheet choose File > Import, fill it in, then link it.")
