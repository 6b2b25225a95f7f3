"""A file is no way round a league's table."""

from tests.duel import exported


async def test_no_file_takes_the_place_of_a_tables_game(talk, league, tmp_path):
    await league.begin("ben", "carl", options="rounds:2")
    await league.publish("mission:4 deadline:in 7 days")
    ((first, _second, thread),) = await league.tables()
    await talk(f"in {thread}", f"as {first}")
    game, path = await talk.game(), await exported(talk, tmp_path)
    for user in (first, "organiser"):
        said = await talk(f"as {user}", f"/game import file:{path}")
        assert said.private and "league's table" in said.text and not said.buttons
    assert await talk.game() == game
