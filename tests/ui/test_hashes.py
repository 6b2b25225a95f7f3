"""Fingerprints, seeds and digests are in the message itself, whatever the bot says later."""

import hashlib

import pytest

from bot.cli import build_parser
from bot.present.card import Card, Location, Menu, Option
from bot.present.hashes import with_hashes
from tests.talk import published


@pytest.mark.parametrize(
    "start",
    [
        ["/play", "click Skirmish against the bot"],
        ["/play", "click Solo battle"],
        ["/play", "click Try a mission"],
        ["/mission setup mission:1", "as ben", "/play", "click Solo battle"],
        ["/roll morale tv:4", "/game new opponent:ben"],
        ["/squad add name:Miller tv:4"],
        ["/solo new"],
        ["/map new"],
        ["/mission setup mission:1"],
    ],
    ids=" ".join,
)
async def test_a_games_first_card_publishes_its_fingerprint(talk, start):
    said = await talk(*start)
    (first,) = [seen for seen in said if published(seen)]
    game = await talk.club.bot.play.channels.current(first.source.channel_id)
    fingerprint = hashlib.sha256(game.seed).hexdigest()
    assert not first.private and published(first) == {"fingerprint": fingerprint} and fingerprint not in said.text
    assert fingerprint in (await talk.click(first, "Fingerprint")).text


async def test_it_stays_on_a_card_that_loses_its_buttons_or_is_rewritten(talk):
    for place, start, step in (("a", "/solo new", "click Bid 0"), ("b", "/mission setup mission:1", "click Join")):
        first = (await talk("as ana", f"in {place}", start)).last
        await talk(*["as ben"] * (place == "b"), step)
        (now,) = [each for each in talk.everything() if each.id == first.source.id]
        assert now.embeds[0]["url"].endswith(f"#fingerprint={(await talk.game()).fingerprint}")


async def test_the_closing_card_publishes_the_seed_and_verify_takes_its_link(talk):
    first = (await talk("/solo new")).last
    closed = (await talk("/roll morale tv:4", "/game end", "click End the game")).last
    hashes = published(closed)
    assert hashlib.sha256(bytes.fromhex(hashes["seed"])).hexdigest() == published(first)["fingerprint"]
    assert hashes["next"] == (await talk.game()).fingerprint and hashes["seed"] not in closed.text
    proof = await talk("restart", "as guest", "click Proof")
    assert proof.private and len(hashes) == 4 and all(value in proof.text for value in hashes.values())
    before, after = (each.source.embeds[0]["url"] for each in (first, closed))
    given = build_parser().parse_args(["verify", "game.json", "--fingerprint", before, "--digest", after])
    assert (given.fingerprint, given.digest) == (hashes["fingerprint"], hashes["digest"])


def test_a_card_with_no_room_for_the_button_prints_it():
    full = Card("Title", rows=[Menu("", "x", [Option("a", "a")])] * 5)
    assert [field.text for field in with_hashes(full, Location(1, 2), seed="ab" * 32).fields] == [f"`{'ab' * 32}`"]


async def test_a_sealed_lists_fingerprint_is_on_the_table_card_and_in_the_log(talk):
    said = await talk("/mission setup mission:1 opponent:ben", "/mission seal text:Tigers")
    (card,) = [seen for seen in said if not seen.private and published(seen)]
    seal = (await talk.game()).state.forces[0].seal
    assert published(card)["list1"] == seal and seal not in said.text
    assert seal in (await talk.click(card, "Fingerprint")).text and seal in (await talk("/game log")).text
