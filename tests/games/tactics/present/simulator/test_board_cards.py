import io
from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageColor

from benchmarks.selfplay import crowded
from bot.games.tactics.present.simulator.cards import battle_card, text_card
from bot.games.tactics.present.simulator.panel import Selection, panel_card
from bot.games.tactics.present.simulator.picture import RED, token
from bot.games.tactics.present.simulator.view import board_picture, glyph_of, terrain_picture
from bot.games.tactics.present.simulator.words import MOTIVES, card_text
from bot.games.tactics.rules.attitude import Target
from bot.games.tactics.rules.cards import Effect, Role, Type
from bot.games.tactics.rules.decisions import Why
from bot.games.tactics.rules.simulator.ai.assessment import Motive
from bot.games.tactics.rules.simulator.battle import Piles, end_turn
from bot.games.tactics.rules.simulator.board import BoardSeat
from bot.games.tactics.rules.starter import STARTER
from bot.i18n import LANGUAGES, speaking
from bot.present.drawing.style import BLUE
from bot.rules.dice.source import SeededDice
from bot.ui.message import build_message
from tests.games.tactics.rules.simulator import field as f
from tests.games.tactics.rules.simulator.test_battle import odd_cards


def opened(picture):
    return Image.open(io.BytesIO(picture.draw())).convert("RGB")


def cell(image, square):
    row, column = f.at(square)
    return image.crop((40 + 96 * (column - 1), 116 + 112 * (row - 1), 40 + 96 * column, 116 + 112 * row))


def painted(image, colour):
    wanted = ImageColor.getrgb(colour)
    return {(x, y) for x in range(image.width) for y in range(image.height) if image.getpixel((x, y)) == wanted}


def test_the_sides_differ_in_shape_as_well_as_colour_and_wounds_show():
    units = f.mine(f.TANK, "B4"), f.theirs(f.TANK, "D4"), f.theirs(f.TANK, "F4", wounds=1)
    picture = board_picture(replace(crowded(0, 0), board=f.board(*units)))
    image = opened(picture)
    square, hexagon = painted(cell(image, "B4"), BLUE), painted(cell(image, "D4"), RED)
    assert len(square - hexagon) > 300
    assert len(hexagon) > 1000
    assert cell(image, "D4").tobytes() != cell(image, "F4").tobytes()
    assert "Your units: Tank B4. The AI's units: Tank D4 and Tank F4." in picture.alt


def test_the_ais_turn_is_drawn_as_arrows():
    battle = end_turn(crowded(1, 10), SeededDice(1))
    quiet = replace(battle, last=replace(battle.last, reports=()))
    assert board_picture(battle).draw() != board_picture(quiet).draw()


def test_the_terrain_picture_names_its_squares():
    picture = terrain_picture(8, [(f.WOOD, (2, 3)), (f.WIRE, (3, 8))])
    assert picture.alt == "The board, with terrain at row 2 column 3 and row 3 column 8."
    assert opened(picture).width == 8 * 96 + 80


def test_every_reason_has_its_own_words():
    reasons = [*Motive, *Target, *Why]
    assert sorted(MOTIVES) == sorted(reasons)


def test_every_starter_card_says_what_it_does():
    assert not [card.key for card in STARTER if card.type is not Type.TERRAIN and "no effect" in card_text(card)]


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_packed_board_with_long_names_fits_discord(language, caplog):
    battle = replace(crowded(2, 52), user=1)
    cards = {card.key: replace(card, name="_*" * 20) for card in STARTER}
    units = tuple(replace(unit, card=cards[unit.card.key]) for unit in battle.board.units)
    extra = tuple(card for card in odd_cards(Random(0)) if card.ground or card.role is Role.SUPPORT)
    battle = replace(
        battle,
        cards=(*cards.values(), *extra),
        board=replace(battle.board, units=units).paid(BoardSeat.PLAYER, 50),
        mine=Piles(("mines",), tuple(card.key for card in extra)),
    )
    after = end_turn(battle, SeededDice(2))
    with speaking(language):
        shown = [
            battle_card(after, after.last.reports),
            panel_card(battle),
            panel_card(battle, Selection(battle.card["bomber"])),
            text_card(after, 1),
        ]
        for card in shown:
            assert len(card.picture.alt if card.picture else "") <= 1024
            await build_message(replace(card, picture=None), None)
    assert not caplog.records
    assert len(shown[0].files[0].data.decode().splitlines()) == len(after.last.reports)


def test_a_token_can_still_be_drawn_on_a_pillow_image():
    image = Image.new("RGB", (80, 80))
    token(image, "tank", (40, 40), 76, ai=True)
    assert len(painted(image, RED)) > 1000


def test_an_enemys_range_and_damage_are_drawn_with_its_equipment():
    kinds = f.TANK, replace(f.TANK, range=3), replace(f.TANK, damage=3)
    units = [f.theirs(kind, square) for kind, square in zip(kinds, ("B4", "D4", "F4"), strict=True)]
    units.append(f.theirs(f.TANK, "H4", gear=(f.gear(Effect.RANGE),)))
    image = opened(board_picture(replace(crowded(0, 0), board=f.board(*units))))
    ranges, damages = (
        [cell(image, square).crop((left, 56, left + 40, 90)).tobytes() for square in ("B4", "D4", "F4", "H4")]
        for left in (2, 56)
    )
    assert ranges[0] == ranges[2] != ranges[1] == ranges[3]
    assert damages[0] == damages[1] == damages[3] != damages[2]


def test_an_assault_gun_and_each_weight_of_tank_has_its_own_symbol():
    tanks = {card.key: glyph_of(card) for card in STARTER if card.role is Role.TANK and card.key != "infantry-tank"}
    assert len(set(tanks.values())) == len(tanks) == 5
    for name in ("StuG III", "Cañón de asalto", "Canó d'assalt"):
        assert glyph_of(replace(f.TANK, name=name)) == tanks["assault-gun"]
    assert glyph_of(replace(f.TANK, name="Panzer IV")) == tanks["medium-tank"]
    assert glyph_of(replace(f.RIFLES, name="Pelotón de asalto")) == glyph_of(f.RIFLES)
