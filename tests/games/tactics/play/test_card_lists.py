from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games.tactics.play.card_lists import COLUMNS, as_rows, read_cards
from bot.games.tactics.rules.cards import Effect, GameCard, Role, Side, Type
from bot.games.tactics.rules.names import card_name
from bot.games.tactics.rules.starter import STARTER
from bot.i18n import LANGUAGES, speaking
from bot.sheets import write_csv, write_xlsx


def cards(text):
    return read_cards(text.encode()).cards


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_template_reads_back_as_the_starter_set(language, write):
    with speaking(language):
        data = write(COLUMNS, as_rows(STARTER))
        expected = tuple(replace(card, key=f"n{n}", name=card_name(card)) for n, card in enumerate(STARTER, 1))
    imported = read_cards(data)
    assert (imported.cards, imported.borrowed) == (expected, ())


def test_a_list_as_spanish_excel_saves_it():
    text = (
        "Mis cartas;;;\r\n;;;\r\n"
        "NOMBRE;Bando;Tipo;Coste (PA);Movimiento;Alcance;Impacto;Destrucción;Penetración;Daño;Defensa;Vida\r\n"
        "Pánzer IV;Eje;Tanques;5,0;2;3;6+;-;4;2;3;4\r\n;;;\r\n"
    )
    assert read_cards(text.encode("cp1252")).cards == (
        GameCard("n1", Role.TANK, 5, "Pánzer IV", Side.AXIS, 1, 2, 3, 6, 0, 4, 2, 3, 4),
    )


@pytest.mark.parametrize(
    ("row", "role"),
    [
        ("Metge,Infanteria,,", Role.MEDIC),
        ("Doc,Médico,,", Role.MEDIC),
        ("MG42,infantry,HMG,", Role.HMG_TEAM),
        ("MG42,equipment,HMG,", Role.HMG),
        ("Flak,,AA,", Role.ANTI_AIRCRAFT),
        ("Opel,transport,,", Role.TRANSPORT),
        ("Hanomag,transport,,1", Role.ARMED_TRANSPORT),
        ("C-47,aircraft,,", Role.C47),
        ("Órdenes contradictorias,apoyo,,", Role.CONTRADICTORY_ORDERS),
        ("Paracaidista,infantería,especial,", Role.PARATROOPER),
        ("Alambre,terreno,,", Role.WIRE),
        ("Alambradas,terreno,,", Role.WIRE),
        ("Douglas C-47,transporte,,", Role.C47),
        ("Barrera de artillería,apoyo,,", Role.SUPPORT),
        ("Grupo de Mando,,,", Role.COMMAND),
        ("Grupo de Mando USA,Infantería,,", Role.COMMAND),
        ("General Patton,Infantería,Grupo de Mando,", Role.COMMAND),
        ("Rangers,Unidades especiales,,", Role.SPECIAL),
        ("Jäger,Infanteries,Franctiradors,", Role.SNIPER),
        ("Spitfire,Avions,Caces,", Role.FIGHTER),
        ("Sherman,Tanque,Tanque medio,", Role.TANK),
        ("Pak 40,Artillería,Anticarro,", Role.GUN),
        ("Greyhound,Vehículo,Vehículo de reconocimiento,", Role.RECON),
        ("Hanomag,Transporte,Transporte,2", Role.ARMED_TRANSPORT),
        ("Iglesia,Terreno,Edificio,", Role.TERRAIN),
    ],
)
def test_a_role_is_read_from_what_the_row_gives(row, role):
    assert cards(f"name,type,role,damage,cost\n{row},2")[0].role is role


def test_empty_cells_are_filled_and_reported_but_a_support_card_gets_no_effect():
    imported = read_cards(b"name,type,cost,defence,effect\nT-34,tank,4,9,\nRuse,support,1,,\nMinas,support,1,,mines")
    tank, ruse, mines = imported.cards
    assert (tank.defence, tank.armed, ruse.effect, mines.effect) == (9, True, None, Effect.MINES)
    assert imported.borrowed == (tank, mines)


@pytest.mark.parametrize(
    ("row", "effect", "strength"),
    [
        ("Campo de minas,,3,", Effect.MINES, 3),
        ("Teller,Minas,1,", Effect.MINES, 1),
        ("Katiusha,,4,", Effect.STRIKE, 4),
        ("Detector de minas,,,-", None, 0),
    ],
)
def test_mines_and_damaging_support_are_recognised_and_survive_an_export(row, effect, strength):
    imported = read_cards(f"nombre,rol,daño,efecto,tipo,coste\n{row},apoyo,2".encode())
    (card,) = imported.cards
    assert (card.effect, card.strength, bool(imported.inferred)) == (effect, strength, effect is not None)
    assert read_cards(write_csv(COLUMNS, as_rows([card]))).cards == (card,)


def test_a_list_in_sections_with_a_card_set_to_no_copies():
    found = cards(
        "Nombre de la carta;Coste de despliegue;Copias\nALEMANES;;\nTanques;;\nTiger;7 PA;2\nMaus;9;0\n"
        "Americanos;;\nArtillería;;\nLong Tom;5;"
    )
    assert [(card.name, card.side, card.role, card.cost, card.copies) for card in found] == [
        ("Tiger", Side.AXIS, Role.TANK, 7, 2),
        ("Long Tom", Side.ALLIES, Role.GUN, 5, 1),
    ]
    with pytest.raises(Refusal, match="has no cards"):
        cards("name,type,cost,copies\nMaus,tank,9,0")


def test_repeated_rows_are_copies_and_each_side_may_reuse_a_name():
    found = cards("name,side,role,cost\nRifles,axis,light,1\nrifles,axis,light,1\nRifles,allies,light,2")
    assert [(card.side, card.copies) for card in found] == [(Side.AXIS, 2), (Side.ALLIES, 1)]


def test_equipment_names_what_it_fits():
    assert cards('name,role,cost,fits\nSmoke,smoke screen,1,"tanques, Infantry"')[0].fits == (Type.INFANTRY, Type.TANK)


@pytest.mark.parametrize(
    ("columns", "row", "problem"),
    [
        ("type", "B,x,tank", "Row 3, column “cost”: “x” is not a whole number"),
        ("type", "B,,tank", "Row 3, column “cost”: This cell cannot be empty"),
        ("type", ",1,tank", "Row 3, column “name”"),
        ("type", "B,1,tnak", "“tnak” does not fit here. Write Infantry, Artillery, Tank,"),
        ("type", "B,1,", "Row 3: Give this card a type or a role"),
        ("type", "B,1,infantry", "needs this card's role: Light infantry"),
        ("type", "a,2,tank", "Row 2 has a different card called “a”"),
        ("type,copies", "A,1,tank,20", "over 20 copies"),
        ("type,role", "B,1,tank,medic", "Row 3, column “role”"),
        ("type,effect", "B,1,terrain,mines", "Write Cover or Obstacle."),
        ("type,role,fits", "B,1,equipment,mg,aircraft", "Equipment fits Infantry"),
        ("type,to hit", "B,1,tank,0", "needs a to-hit number"),
    ],
)
def test_a_bad_row_is_named(columns, row, problem):
    with pytest.raises(Refusal) as refusal:
        cards(f"name,cost,{columns}\nA,1,tank\n{row}")
    assert problem in str(refusal.value)


def test_the_limit_is_500_cards():
    rows = "name,type,cost\n" + "".join(f"Tank {n},tank,1\n" for n in range(500))
    assert len(cards(rows)) == 500
    with pytest.raises(Refusal) as refusal:
        cards(rows + "One more,tank,1")
    assert "limit is 500" in str(refusal.value)


CELLS = st.sampled_from(["", "-", "1", "0", "6+", "+", "tank", "mg", "mines", "support", "@everyone"]) | st.text(
    max_size=5
)


@given(st.lists(st.dictionaries(st.sampled_from([column.key for column in COLUMNS]), CELLS, max_size=3), max_size=3))
def test_any_rows_are_cards_or_a_refusal_that_pings_nobody(rows):
    data = write_csv(COLUMNS, [{"name": "A", "type": "tank", "cost": 1, **row} for row in rows])
    try:
        assert 0 < len(read_cards(data).cards) <= len(rows)
    except Refusal as refusal:
        assert "@everyone" not in str(refusal)
