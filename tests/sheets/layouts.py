"""Sheets as groups make them, each with the characters it holds: name -> field -> (cell, value)."""

from tests.sheets.drawing import book, tab


def form(name, con, hp, title=None):
    drawing = f"""
        AD&D character record
        Player's Name:    | Sam     | | STR | 16    | Hit adj | 0
        Character's Name: | {name}  | | DEX | 12    | AC adj  | 0
        Class:            | Fighter | | CON | {con} | HP adj  | 1
        Level:            | 3       | | INT | 9
        Hit points:       | {hp}    | | WIS | 11
        Shield:           | Shield  | | CHA | 8
    """
    return tab(drawing, title or name)


LAYOUTS = {
    "roster with a title, headings, totals and notes": (
        book(
            tab(
                """
                The Shrewsbury company

                Player | Character | Class   | Con bonus | CON | Temp HP | H.P. | Notes
                Front rank
                Sam    | Aelfric   | Fighter | 1         | 15  | 3       | 7    | owes 5 gp

                       | Henchmen
                Jo     | Max       | Thief   |           | 9   |         |
                       | Total     |         |           | 24  |         | 7
                       | All of us |         |           | =SUM(E5:E8) -> 24
                       | We rest at the inn
                """,
                merges="A1:H1 A4:H4",
            )
        ),
        {"Aelfric": {"con": ("E5", 15), "hp": ("G5", 7)}, "Max": {"con": ("E8", 9), "hp": ("G8", None)}},
    ),
    "two-row header under a merged name": (
        book(
            tab(
                """
                Name    | Strength |    | HP  |     | Saves |     | Mount | | CON
                        | Score    | %  | Cur | Max | Con   | Dex | Name  | HP
                Aelfric | 18       | 76 | 5   | 8   | 14    | 16  | Bess  | 20 | 15
                Hild    | 9        |    |     | 6   | 13    | 12  |       |    | 12
                """,
                merges="A1:A2 B1:C1 D1:E1 F1:G1 H1:I1 J1:J2",
            )
        ),
        {
            "Aelfric": {"str": ("B3", "18/76"), "hp": ("D3", 5), "max_hp": ("E3", 8), "con": ("J3", 15)},
            "Hild": {"str": ("B4", "9"), "hp": ("D4", None), "max_hp": ("E4", 6)},
        },
    ),
    "two-row header without merges": (
        book("""
                    | Abilities |     | Hit Points
            Name    | DEX       | CON | Max | Current
            Aelfric | 11        | 15  | 8   | 5
        """),
        {"Aelfric": {"con": ("C3", 15), "max_hp": ("D3", 8), "hp": ("E3", 5)}},
    ),
    "name and HP alone": (
        book("Name | HP\nAelfric | 5/7\nHild\nWulf | 0"),
        {"Aelfric": {"hp": ("B2", 5), "max_hp": ("B2", 7)}, "Hild": {}, "Wulf": {"hp": ("B4", 0)}},
    ),
    "one character": (book("Name | CON\nAelfric | 15"), {"Aelfric": {"con": ("B2", 15)}}),
    "HP beside current HP": (
        book("Name | HP | Current HP | Injuries\nAelfric | 8 | 5 | Limp\nHild | 6"),
        {"Aelfric": {"max_hp": ("B2", 8), "hp": ("C2", 5), "maiming": ("D2", "Limp")}, "Hild": {}},
    ),
    "maximum alone": (
        book("Name | Max HP\nAelfric | 8\nHild | 6"),
        {"Aelfric": {"max_hp": ("B2", 8)}, "Hild": {}},
    ),
    "blocks one under another": (
        book("""
            Name    | Class   | CON | HP
            Aelfric | Fighter | 15  | 7
            Hild    | Cleric  | 12  | 6

            Hirelings
            Name    | HP      | AC
            Wulf    | 4       | 9

            Item    | Cost    | Weight
            Rope    | 1       | 20

            Name    | HD      | AC  | HP
            Orc     | 1       | 6   | 5
        """),
        {"Aelfric": {"hp": ("D2", 7)}, "Hild": {}, "Wulf": {"hp": ("B7", 4), "ac": ("C7", 9)}},
    ),
    "blocks side by side": (
        book("Name | HP | | | | | Name | HP\nAelfric | 7 | | | | | Wulf | 4\nHild | 6"),
        {"Aelfric": {"hp": ("B2", 7)}, "Hild": {}, "Wulf": {"hp": ("H2", 4)}},
    ),
    "roster beside a price list and over loot": (
        book("""
            Name    | CON | HP | | Armour  | AC | Cost
            Aelfric | 15  | 7  | | Leather | 8  | 5
            Hild    | 12  | 6  | | Chain   | 5  | 75

            Treasure
            Rubies  | 4
        """),
        {"Aelfric": {"hp": ("C2", 7), "armour": None, "ac": None}, "Hild": {}},
    ),
    "roster with a protected margin": (
        book(tab("Name | CON\nAelfric | 15\nHild | 12 | | a stray note", protected="C1:C99", merges="E3:F3")),
        {"Aelfric": {}, "Hild": {"con": ("B3", 12)}},
    ),
    "column per character": (
        book("""
            Name      | Aelfric | Hild   | Average
            Class     | Fighter | Cleric
            Abilities
            STR       | 16      | 9      | 12.5
            CON       | 15      | 12     | 13.5
            HP        | 7       | 6
            Shield    | Shield  | none
            Gold      | 12      | 3
        """),
        {"Aelfric": {"con": ("B5", 15), "shield": ("B7", "Shield")}, "Hild": {"hp": ("C6", 6)}},
    ),
    "column per character with a blank corner": (
        book("| Aelfric | Hild\nSTR | 16 | 9\nCON | 15 | 12\nHP | 7 | 6"),
        {"Aelfric": {"name": ("B1", "Aelfric")}, "Hild": {"hp": ("C4", 6)}},
    ),
    "column per character, HP in two rows": (
        book(tab("Name | | Aelfric | Hild\nCON | | 15 | 12\nHP | Max | 8 | 6\n| Now | 5", merges="A3:A4")),
        {"Aelfric": {"max_hp": ("C3", 8), "hp": ("C4", 5)}, "Hild": {"hp": ("D4", None)}},
    ),
    "form per tab, with a template and a summary": (
        book(
            tab(
                """
                Name                   | CON               | HP
                =Aelfric!B3 -> Aelfric | =Aelfric!E4 -> 15 | =Aelfric!B6 -> 7
                =Hild!B3 -> Hild       | =Hild!E4 -> 12    | =Hild!B6 -> 0
                """,
                "Summary",
            ),
            form("Aelfric", 15, 7),
            form("Hild", 12, ""),
            form("", 10, "", "Template"),
            form("[name here]", 10, "", "Blank"),
        ),
        {
            "Aelfric": {"con": ("E4", 15), "hp": ("B6", 7), "shield": ("B7", "Shield")},
            "Hild": {"con": ("E4", 12), "hp": ("B6", None)},
        },
    ),
    "form with values below": (
        book("""
            Character name | Class   | Level | Homeland
            Aelfric        | Fighter | 3     | Mercia

            STR            | DEX     | CON   | INT
            16             | 12      | 15    | 9

            Max HP         | Current HP | Scars
            8

            Name           | THAC0   | Damage
            Long sword     | 17      | 1d8
        """),
        {"Aelfric": {"con": ("C5", 15), "max_hp": ("A8", 8), "hp": ("B8", None), "scarring": ("C8", None)}},
    ),
    "form with scores to the left, across merges": (
        book(
            tab(
                """
                Name    | | |  | | Class
                Aelfric | | |  | | Fighter

                16 | Strength     | | 1 | | Maximum HP | | 8

                15 | Constitution | | 3 | | Current HP

                12 | Dexterity    | | 0
                """,
                merges="A1:D1 A2:D2 F1:H1 F2:H2 A4:A5 B4:C5 A6:A7 B6:C7 B8:C8 F4:G4 H4:I4 F6:G6 H6:I6",
            )
        ),
        {"Aelfric": {"con": ("A6", 15), "max_hp": ("H4", 8), "hp": ("H6", None), "class": ("F2", "Fighter")}},
    ),
    "form with labels that we do not know": (
        book("""
            Name    | Aelfric | Liege     | Offa
            STR     | 16      | Lift      | 10
            CON     | 15      | Revival   | 12
            HP      |
            Patron  | Cuthbert
            Scars   |
            Oath    | Silence
        """),
        {"Aelfric": {"hp": ("B4", None), "scarring": ("B6", None)}},
    ),
    "form with HP under column headings": (
        book("""
            Name | Aelfric

                 | Rolled | Racial | Total
            STR  | 16     |        | =B4+C4 -> 16
            CON  | 14     | 1      | =B5+C5 -> 15

                 | Max    | Current
            HP   | 8
        """),
        {"Aelfric": {"con": ("D5", 15), "max_hp": ("B8", 8), "hp": ("C8", None)}},
    ),
    "form with gaps and slashes": (
        book("Character name | | Aelfric\nSTR | | 18 | / | 51\nCON | | 15\nHit points | | 5 | / | 8"),
        {"Aelfric": {"str": ("C2", "18/51"), "hp": ("C4", 5), "max_hp": ("E4", 8)}},
    ),
    "form named by its tab": (
        book(tab("Aelfric\nClass | Fighter\nSTR | 16\nCON | 15\nHP | 7", "Aelfric")),
        {"Aelfric": {"name": ("A1", "Aelfric"), "hp": ("B5", 7)}},
    ),
    "form with labels and values in one cell": (
        book("Name: Aelfric | | Class: Fighter\nSTR | 16\nCON | 15\nHP: 5/8"),
        {"Aelfric": {"class": ("C1", "Fighter"), "hp": ("A4", 5), "max_hp": ("A4", 8)}},
    ),
    "form with henchmen and a horse": (
        book("""
            Character | Aelfric
            STR       | 16
            CON       | 15
            HP        | 7
            HP (horse)| 20

            Name      | HP | AC
            Wulf      | 4  | 9
            Odo       | 3  | 10
        """),
        {"Wulf": {"hp": ("B8", 4)}, "Odo": {}, "Aelfric": {"hp": ("B4", 7), "ac": None}},
    ),
    "form like the printed record sheet": (
        book("""
            Character  | Aelfric |          |   | Player     | Sam
            Alignment  | LG      | Class    | Fighter

            18/51      | STR     | Hit Prob | 2
            12         | DEX     | Reaction | 0
            15         | CON     | HP Adj   | 1

            ARMOR      |         |          |   | Hit Points | Wounds
            AC         | 4       | Rear     | 5 | 22
            Armor Type | Chain mail

            Weapon     | '#AT    | THAC0
            Long sword | 3/2     | 16

            Shield     | 7       | 10
        """),
        {
            "Aelfric": {
                "str": ("A4", "18/51"),
                "hp": ("E9", 22),
                "armour": ("B10", "Chain mail"),
                "weapon": ("A13", "Long sword"),
                "shield": None,
            }
        },
    ),
    "form with modifiers and a mount": (
        book("Name | Aelfric | Mod\nSTR | 17 | 1\nCON | 15 | 1\nHP | 7\n\nName | Bess\nHP | 20\nAC | 7"),
        {"Aelfric": {"hp": ("B4", 7), "ac": None}},
    ),
    "roster with footnotes": (
        book("Name | HP | Class\nAelfric | 7 | Fighter\nHild | 6\n\nParty gold | 1200\nSession | 14"),
        {"Aelfric": {"hp": ("B2", 7)}, "Hild": {}},
    ),
    "form whose sections run different ways": (
        book("""
            Name       | Class   | Liege | Level
            Aelfric    | Fighter | Offa  | 3

            STR        | 16
            DEX        | 12
            CON        | 15

            Current HP |         | THAC0 | 18
        """),
        {"Aelfric": {"con": ("B6", 15), "hp": ("B8", None), "level": ("D2", "3")}},
    ),
    "cards one under another": (
        book("Name | Aelfric\nCON | 15\nHP | 7\n\nName | Hild\nCON | 12\nHP"),
        {"Aelfric": {"hp": ("B3", 7)}, "Hild": {"con": ("B6", 12), "hp": ("B7", None)}},
    ),
    "cards side by side": (
        book("Name | Aelfric | | Name | Hild\nCON | 15 | | CON | 12\nHP | 7 | | HP | 6"),
        {"Aelfric": {"hp": ("B3", 7)}, "Hild": {"con": ("E2", 12), "hp": ("E3", 6)}},
    ),
    "form with captions under its values": (
        book("""
            Hild           | | Cleric
            Character name | | Class
            Sam            | | Human
            Player         | | Race

            WIS | 17 | | Hit points | 6
            CON | 12 | | AC         | 4
        """),
        {"Hild": {"class": ("C1", "Cleric"), "con": ("B7", 12), "hp": ("E6", 6)}},
    ),
    "form under a title, with no class yet": (
        book("Mercia | | Second draft\nName | | Class\nHild\n\nSTR | 9\nCON | 12\nHP | 6"),
        {"Hild": {"class": ("C3", None)}},
    ),
    "form whose ability table has modifiers called HP and AC": (
        book("""
            Name | Hild
            DEX  | 15 | AC | -1
            CON  | 16 | HP | 2

            AC   | 4
            HP   | 23
        """),
        {"Hild": {"ac": ("B5", 4), "hp": ("B6", 23)}},
    ),
    "form beside a table of levels": (
        book("Name | Hild | | Level | HP\nCON | 12 | | 1 | 8\nLevel | 2 | | 2 | 3\nHP | 11"),
        {"Hild": {"level": ("B3", "2"), "hp": ("B4", 11)}},
    ),
    "form whose mount comes before its HP": (
        book("Name | Hild | | Name | Bess\nSTR | 9 | | HP | 18\nCON | 12\n\nHP | 6"),
        {"Hild": {"hp": ("B5", 6)}},
    ),
    "form with original and current columns": (
        book("Name | Hild\n| Original | Current\nSTR | 9 | 9\nDEX | 11 | 11\nCON | 12 | 12\nHP | 8 | 5"),
        {"Hild": {"max_hp": ("B6", 8), "hp": ("C6", 5)}},
    ),
    "form with a current and maximum load": (
        book("Name | Hild\nCON | 12\n\nHP | 6 | | Burden\nAC | 4 | | Current | 45\n| | | Max | 120"),
        {"Hild": {"hp": ("B4", 6), "max_hp": None}},
    ),
    "form that runs down in places and across in others": (
        book("""
            Name  | Hild
            Class | Cleric

            STR   | DEX | CON
            9     | 11  | 12

            Luck
            7
            Current HP
        """),
        {"Hild": {"hp": ("A10", None)}},
    ),
    "form with its name in a row of labels": (
        book("Name | Class | Level | | HP\nHild | Cleric | 3 | | 6\nSTR | DEX | CON\n9 | 11 | 12"),
        {"Hild": {"con": ("C4", 12)}},
    ),
    "roster with abilities by their initials": (
        book("PC | Load | Max | hp | S | I | W | D | C | Ch\nHild | 40 | 90 | 6 | 9 | 10 | 17 | 11 | 12 | 8"),
        {"Hild": {"wis": ("G2", 17), "con": ("I2", 12), "max_hp": None}},
    ),
    "roster with a slash in a column of its own": (
        book("Name | HP | | | AC\nAelfric | 5 | / | 8 | 4\nHild | 6 | / | 6 | 9"),
        {"Aelfric": {"hp": ("B2", 5), "max_hp": ("D2", 8)}, "Hild": {}},
    ),
    "roster that counts damage": (
        book("Name | HP | Damage taken\nAelfric | 8 | 3\nHild | 6"),
        {"Aelfric": {"max_hp": ("B2", 8), "hp": ("C2", 5)}, "Hild": {"hp": ("C3", 6)}},
    ),
    "roster whose names are also labels": (
        book("Name | Class | CON | HP\nHero | Bard | 9 | 4\nSilver | Thief | 11 | 5\nHild | Cleric | 12 | 6"),
        {"Hero": {}, "Silver": {}, "Hild": {}},
    ),
    "reference tabs": (
        book(
            "Name | CON | HP\nAelfric | 15 | 7",
            tab("Name | AC | HP\nOrc | 6 | 5\nOgre | 5 | 19", "Monster stats"),
            tab("Name | Hit dice | AC | HP | INT\nWolf | 3 | 7 | 12 | 4\nBear | 5 | 6 | 25 | 3", "Sheet3"),
            tab("Name | HP | Price\nMule | 12 | 8\nPony | 6 | 30", "Stable"),
            tab("Name | Class | Level\nBless | Priest | 1\nSleep | Wizard | 1", "Magic"),
            tab("| STR | DEX | CON\nDwarf | 8 | 3 | 11\nElf | 3 | 6 | 7", "Minimums"),
            tab("Date | Who | Summary | HP before | HP after\n@1/2 | Aelfric | Hit | 8 | 7", "Log"),
            tab("Date | Character | HP\n@1/2 | Aelfric | 5\n@1/9 | Aelfric | 7", "Session log"),
        ),
        {"Aelfric": {"hp": ("C2", 7)}},
    ),
}
