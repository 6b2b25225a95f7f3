"""A whole season through the cogs, checked against a tally that the test keeps itself."""

from collections import Counter, defaultdict
from random import Random

PLAYERS = ("ana", "ben", "carl", "dora", "eva", "fran", "gil", "hugo", "ines", "joan", "kim")


async def test_eleven_players_play_five_rounds(talk, league):
    random, games, byes, field = Random(5), {}, [], set(PLAYERS)
    await league.begin(*PLAYERS, options="rounds:5 points:1500")
    for number in range(1, 6):
        if number == 3:
            await talk("as kim", "/league leave", "click Leave")
            field.remove("kim")
        said = await league.publish(f"mission:{4 if number % 2 else 5} deadline:in 14 days")
        tables = await league.tables()
        seated = [name for table in tables for name in table[:2]]
        byes += field - set(seated)
        assert sorted(said.pings) == sorted(field) and len(seated) == len(set(seated)) == 10
        if number == 4:
            await talk("restart")
        for table, (first, second, thread) in enumerate(tables, 1):
            high = random.choice((4, 5, 6))
            mine, theirs = random.choice([(high, 7 - high), (7 - high, high)])
            await talk(f"in {thread}", f"as {first}")
            if (number, table) == (1, 1):
                await talk("/league report points:6-1", f"as {second}", "click Dispute", "as organiser")
                said = await talk("click Rule on it", f"fill points={mine}-{theirs}")
            elif (number, table) == (2, 2):
                said, mine, theirs = await talk("as organiser", f"/league forfeit player:{first}"), 0, 4
            elif table == 3:
                said, mine, theirs = await talk("/game concede", "click Concede"), 1, 6
            else:
                await talk(f"/league report points:{mine}-{theirs} attacker:{first}")
                said = await talk(f"as {second}", "click Confirm")
            games[number, table] = first, second, mine, theirs
        assert f"Round {number} is complete" in said.text
    await talk("in table-1", "as organiser", "/league result round:1 table:2 points:3-3")
    games[1, 2] = (*games[1, 2][:2], 3, 3)

    assert len({frozenset(game[:2]) for game in games.values()}) == 25 and len(byes) == len(set(byes)) == 2
    wins, points, met = Counter(byes), Counter(dict.fromkeys(byes, 4)), defaultdict(list)
    for first, second, mine, theirs in games.values():
        for player, rival, own, other in ((first, second, mine, theirs), (second, first, theirs, mine)):
            wins[player] += own > other
            points[player] += own
            if mine:  # Only the forfeit has a side with no points.
                met[player].append((rival, own > other))
    share = {each: sum(won for _rival, won in met[each]) / len(met[each]) for each in PLAYERS}
    average = {each: sum(share[rival] for rival, _won in met[each]) / len(met[each]) for each in PLAYERS}
    tally = {each: (wins[each], points[each], int(100 * average[each] + 0.50001)) for each in PLAYERS}
    ranks = {each: 1 + sum(other > tally[each] for other in tally.values()) for each in PLAYERS}
    assert [list(row.values()) for row in await league.sheet("standings")] == [
        [str(ranks[each]), each, *map(str, tally[each])] for each in sorted(PLAYERS, key=ranks.get)
    ]
    rows = await league.sheet("games")
    assert list(rows[0]) == ["round", "table", "player_a", "player_b", "points_a", "points_b", "status"]
    assert [row["player_a"] for row in rows if not row["player_b"]] == byes
    assert Counter(row["status"] for row in rows) == {"confirmed": 17, "played": 5, "ruled": 2, "forfeit": 1, "bye": 2}

    said = await talk("click End the league", "click End the league")
    assert f"🥇 **{min(PLAYERS, key=ranks.get)}**" in said.text
    reported = [game for (number, table), game in games.items() if number == 4 and table != 3]
    reported += [games[2, table] for table in (1, 4, 5)]
    attacker = sum(mine > theirs for *_names, mine, theirs in reported)
    assert f"**Hold the Line**: attacker {attacker}, defender {7 - attacker}" in said.text
    assert len(league.posted("Standings")) == 1 and len(league.threads()) == 25
    assert "has ended" in (await talk("/league result table:1 points:6-1")).text
