import pytest

from tests.table import Table


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        yield table


@pytest.fixture
def party(table):
    """Four adventurers and an NPC, none of them on a sheet."""
    table.add(
        "Aelfric",
        con=14,
        level=2,
        armour="chain mail",
        shield="buckler",
        weapon="long sword",
        **{"class": "fighter"},
    )
    table.add("Osric", con=11, armour="leather", weapon="short sword")
    table.add("Wulfstan", con=9)
    table.add("Hild", con=13, proficiencies="healing")
    table.add("Verid", npc=True, max_hp=23, ac=6, thac0=17, weapon="short sword +1")
    return table
