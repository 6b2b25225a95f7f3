"""Cards, forms and pictures, as Discord's own description of its API would judge them."""

import pytest

from bot.cli.doctor import channel
from bot.cli.doctor.report import Report
from tests.discord_spec import OPENAPI, violations, violations_in
from tests.games.missions.ready import start_ready

pytestmark = pytest.mark.skipif(not OPENAPI.exists(), reason="needs Discord's OpenAPI description")


def test_a_label_that_is_too_long_is_caught():
    row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "a", "label": "x" * 81}]}
    assert violations("POST", "/channels/1/messages", {"components": [row]})


async def test_a_form_that_discord_would_refuse_is_caught(talk):
    await talk("/map new", "/map terrain")
    assert violations_in(talk.club.env, forms_only=True) == []
    form = talk.club.env.http_requests[-1].json["data"]
    title, form["title"] = form["title"], "x" * 46
    assert len(violations_in(talk.club.env, forms_only=True)) == 1
    form["title"] = title


async def test_the_doctors_samples_and_the_front_door(talk):
    await channel.check_channel(talk.club.bot, talk.channel.id, Report([]))
    await talk("/play", "click Challenge someone")
    assert violations_in(talk.club.env) == []


async def test_a_missions_panels_and_forms(talk):
    await start_ready(talk)
    await talk(
        "click Start the turn", "click Type orders", "click Make the moves", "/mission status", "click House rules"
    )
    assert violations_in(talk.club.env) == []
