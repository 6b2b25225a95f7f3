"""A round of skirmishes that plays a ready scenario."""


async def test_a_round_plays_a_scenario_and_its_result_counts(talk, league):
    await league.begin("ben", "carl", options="game:skirmish rounds:2")
    await talk("as ben", '/league list text:"name,tv\\nHans,4"', "as organiser")
    assert await talk.suggestions("/league round", "mission", "patr") == {"patrol": "Patrol"}
    assert "has its own map" in (await talk("/league round mission:patrol terrain:village")).text
    await talk("/league round mission:Patrulla", "click Round details")
    assert "has its own map" in (await talk("fill terrain=village")).text
    published = await talk("click Publish")
    assert "commands **British**, and the other **Germans**" in published.text and "Orders" in published.buttons
    ((first, second, thread),) = await league.tables()
    await talk(f"in {thread}", f"as {first}")
    squads = (await talk.game()).state.squads
    assert [(each.user, each.nation) for each in squads] == [
        (talk.club.member(first).id, "british"),
        (talk.club.member(second).id, "germans"),
    ]
    refused = await talk("click Orders", "click Suggest")
    assert "league" in refused.text and not refused.last.edited
    assert "attack" not in (await talk("click Report a result")).text
    await talk("/game concede", "click Concede")
    assert await league.results() == [("0", "3", "played")]
    assert "First contact" in (await talk("as organiser", "in table-1", "click Pair round 2")).text
    assert "Wins by mission" not in (await talk("/league end", "click End the league")).text
