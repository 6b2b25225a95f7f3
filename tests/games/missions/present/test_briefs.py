import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.games.missions.play.posts import MissionPost
from bot.games.missions.present.briefs import SECTIONS, brief_card, index_card, rule_card
from bot.games.missions.present.posts import post_card, waiting_card
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.special import RULES
from bot.i18n import LANGUAGES, speaking
from bot.store.records import Timer
from bot.ui.message import build_message, size

LONG_ID = 2**63 - 1


def every_card():
    for mission in MISSIONS.values():
        yield from (brief_card(mission, section, fixed=True) for section in SECTIONS)
        yield post_card(MissionPost(mission.key, "*" * 80, "@" * 1000, 100_000, 2**31, LONG_ID))
    yield from map(rule_card, RULES.values())
    yield index_card()
    for failure in ({}, dict.fromkeys(LANGUAGES, "x" * 2000)):
        data = MissionPost("roadblock", "*" * 80, failure=failure).stored()
        due = datetime(2030, 1, 1, tzinfo=UTC)
        yield waiting_card([Timer(f"post-{n}", "post", due, 1, LONG_ID, LONG_ID, data) for n in range(25)])


@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_card_fits_discord_whole(code, caplog):
    with speaking(code):
        for card in every_card():
            message = await build_message(replace(card, picture=None), None)
            assert not caplog.text
            assert not re.search(r"[{}]", card.text + card.footer + "".join(field.text for field in card.fields))
            assert size(message.embeds[0]) <= 6000
            assert card.picture is None or 80 < len(card.picture.alt) <= 1024


def test_a_section_names_the_rulings_that_it_rests_on():
    assert "misprints “attacking”" in brief_card(MISSIONS["roadblock"], "end").footer
    assert "Hit the Beach's" in brief_card(MISSIONS["island-landing"], "end").footer
    assert "6–1" not in brief_card(MISSIONS["hit-the-beach"], "end").footer
    assert "Our ruling: Seen from the owner's seat" in brief_card(MISSIONS["encounter"], "rules").footer
    assert brief_card(MISSIONS["pincer"], "setup").footer == ""


def test_the_set_up_says_once_where_reserves_come_on():
    assert brief_card(MISSIONS["dust-up"], "setup").text.count("corner of the empty quarter") == 1


@pytest.mark.parametrize("key", ["island-landing", "hit-the-beach"])
def test_a_landing_shows_its_score_table(key):
    table = brief_card(MISSIONS[key], "end").fields[-1].text
    assert re.findall(r"\d–\d", table) == ["6–1", "5–2", "4–3", "3–4", "2–5", "1–6"]
    assert "**4–3** Only the objective that the defender placed" in table
