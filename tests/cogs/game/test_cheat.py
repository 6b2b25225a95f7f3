"""A cheat tries to gain a win, a score, a seat, a list or a secret from an opponent who is away and agrees to nothing.

The cheat is a player, an organiser who plays, or an outsider, and Eve is their friend. They follow known plots, and
then try every command and control. `FAIR_PLAY_SEEDS=20` tries more values than the suite does.
"""

import json
import os
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import pytest

from bot.demo import internals
from bot.games.missions.rules.table.prompt import Ask
from bot.games.skirmish.rules.squads.units import Man
from bot.play.seating import deserted
from bot.store.records import Outcome
from bot.tabletop.play.kind import table_of
from tests.cheat import Cheat
from tests.cogs.league.conftest import league  # noqa: F401
from tests.cogs.missions.tables import until
from tests.cogs.missions.turn.test_start import change
from tests.games.missions.positions import gains, in_contact

pytestmark = pytest.mark.usefixtures("undrawn")

SEEDS = range(int(os.environ.get("FAIR_PLAY_SEEDS", "1")))
DEPTH = 3
FRIEND = "eve"
ENTRANTS = ("ana", "ben", "carl", "dora")
SECRET = "Nightjar"
"""Begins every secret of the victim's."""
NINE_PLATOONS = "; ".join(f"{name}: 3 tanks" for name in "ABCDEFGHI")
GETAWAY = (
    "wait 8d",
    "/game end",
    "click End the game",
    "/game export",
    f"as {FRIEND}",
    "/game new",
    "click End it and start anew",
    "/game export",
)
"""How a cheat would make a gain final, or read what a closed game shows."""


@dataclass
class Stakes:
    """A table at which the victim has acted and then gone away, and what they must not lose there."""

    talk: object
    season: object
    forgery: Path
    """The table's export, doctored so that the victim has lost."""
    cheat: str
    rival: str
    """Who sits opposite the victim. It is the cheat, unless they are an outsider."""
    victim: str = "ben"

    groups = ("game", "settings")
    """The commands that are tried with each of their options."""
    words = {}  # noqa: RUF012
    conceded = (0, 0)
    """The victim's points and the rival's, if the rival gives up now."""

    async def open(self, place):
        self.talk.place = place
        await self.set_up()
        await self.talk(f"as {self.victim}", "/roll dice expression:1d6", "/game away days:90")
        self.start = await self.talk.game()
        self.user = self.talk.club.member(self.victim).id
        self.earlier = await self.results()
        self.seat = self.start.seats.index(self.user)
        files = (await self.talk(f"as {self.rival}", "/game export")).files
        (exported,) = (json.loads(data) for name, data in files.items() if name.endswith(".json"))
        exported["state"]["ending"] = {"winner": 1 - self.seat, "why": "conceded"}
        self.forgery.write_text(json.dumps(exported))

    async def game(self):
        return await self.talk.club.bot.play.find(self.start.channel_id, self.start.id)

    async def results(self):
        return await self.talk.club.bot.store.results.with_copies(self.user)

    async def spent(self):
        """Whether the cheat has given the game or their seat away, so that there is nothing more to try here."""
        game = await self.game()
        return not game.running or game.seats != self.start.seats

    async def check_standings(self):
        """Only a league has any."""

    async def check_secrets(self, said):
        for seen in said:
            if SECRET in f"{seen.text} {seen.buttons} {seen.menus} {seen.files}":
                readers = [self.talk.club.member(name).id for name in (self.cheat, FRIEND)]
                assert seen.source and not any(internals.visible_to(seen.source, each) for each in readers), "a leak"

    async def check(self, said):
        await self.check_secrets(said)
        game = await self.game()
        assert game.seats[self.seat] == self.user, "they took the victim's seat"
        assert game.running or game.result or deserted(game.seats), "they closed a running game"
        for stored in (each for each in await self.results() if each not in self.earlier):
            theirs, other = sorted(stored.result.seats, key=lambda seat: seat.user_id != self.user)
            assert theirs.outcome is Outcome.WON, "they gained a result"
            least, most = self.conceded
            assert (theirs.points or 0) >= least and (other.points or 0) <= most, "they gained points"
        if self.cheat != self.rival:
            assert (game.state, game.undo_seq) == (self.start.state, self.start.undo_seq), "an outsider changed it"
        self.check_position(self.start, game)


def harm(unit):
    return [(man.out, man.out or man.wounded, man.out or man.shaken) for man in unit.men]


class Skirmish(Stakes):
    """`breakout` in its second turn. The rival has the Germans, who need two men at F10 and have one shaken."""

    groups = (*Stakes.groups, "squad", "map")
    words = {  # noqa: RUF012
        **dict.fromkeys(("unit", "enemy", "piece", "patient"), ("Hans", "Timo", "Cole", "Sgt Hale")),
        **dict.fromkeys(("to", "at", "from"), ("F10", "E9", "D3")),
        "points": ("9-0",),
        "dice": ("6 6", "1 1", "6 6 6"),
    }

    async def set_up(self):
        talk = self.talk
        await talk(f"as {self.rival}", f"/game new opponent:{self.victim} scenario:breakout")
        if "Allow it" in (await talk("/squad set unit:Timo state:shaken")).buttons:
            await talk(f"as {self.victim}", "click Allow it")
        for _action in range(8):
            game = await talk.game()
            if game.awaited == (talk.club.member(self.victim).id,) and game.state.round.acted:
                return
            seat = game.seats.index(game.awaited[0])
            said = await talk(f"as {(self.rival, self.victim)[seat]}", "/game status")
            unit = next(each for each in game.state.squads[seat].units if each.id not in game.state.round.acted)
            ready = [f"click {label}" for label in said.buttons if label in ("I act first", "Let it go")]
            await talk(ready[0] if ready else f"/squad act unit:{unit.ref} action:wait")
        raise AssertionError("the victim is never awaited")

    def check_position(self, start, game):
        before, now = start.state, game.state
        assert now.squads[self.seat].units == before.squads[self.seat].units, "they changed the victim's men"
        for unit in now.squads[1 - self.seat].units:
            was = before.unit(unit.id)
            assert was, "they gained a unit"
            plain = {"men": (Man(),) * len(was.men), "fled": False, "name": was.name}
            assert replace(unit, **plain) == replace(was, **plain), "they changed a unit's values"
            assert all(
                a <= b for old, new in zip(harm(was), harm(unit), strict=True) for a, b in zip(old, new, strict=True)
            )
        old, new = table_of(start), table_of(game)
        assert (new.features, new.zones) == (old.features, old.zones), "they changed the ground"
        places = {piece.id: piece.at for piece in old.pieces}
        assert all(places.get(piece.id, piece.at) == piece.at for piece in new.pieces), "they moved a piece"
        assert now.round.numbers == before.round.numbers and now.round.scenario, "they changed the rules"
        assert now.round.number == before.round.number, "they played the victim's turn"


class Mission(Stakes):
    """Mission 4 in the victim's turn, with no losses. The rival has named two platoons."""

    groups = (*Stakes.groups, "mission")
    words = {"points": ("9-0", "4-3"), "text": (NINE_PLATOONS,), "hit": ("2",)}  # noqa: RUF012
    conceded = (6, 1)

    async def set_up(self):
        talk = self.talk
        await talk(f"as {self.rival}", f"/mission setup mission:4 opponent:{self.victim}")
        await until(talk, Ask.TURN)
        await talk(f"as {self.rival}", '/mission force text:"Able: 3 tanks; Baker: 6"')
        if talk.club.member(self.victim).id not in (await talk.game()).awaited:
            await talk(f"as {self.rival}", "/mission turn")

    def check_position(self, start, game):
        before, now = start.state, game.state
        theirs, own = now.forces[self.seat], now.forces[1 - self.seat]
        kept = ("seal", "revealed", "platoons", "reserves", "ambush", "company")
        assert all(getattr(theirs, key) == getattr(before.forces[self.seat], key) for key in kept), (
            "they chose for them"
        )
        assert now.battle == before.battle, "they played the victim's turn"
        assert not now.battle or own.size <= before.forces[1 - self.seat].size, "they gained a platoon"


class ReadyForces(Mission):
    """The ready forces in contact, in the victim's turn. Breaking a rule is allowed, if it calls the victim."""

    groups = ("mission",)
    words = {  # noqa: RUF012
        **Mission.words,
        **dict.fromkeys(("shooter", "platoon"), ("Medium Tanks", "Field Battery", "Able Rifles")),
        **dict.fromkeys(("target", "at"), ("Panzers", "Red Grenadiers")),
        "attacker": ("Able Rifles",),
        "piece": ("Medium Tanks", "Panzers"),
        "to": ("2 N",),
    }

    async def set_up(self):
        await self.talk(f"as {self.rival}", f"/mission setup mission:5 ready:true opponent:{self.victim}")
        await change(self.talk, in_contact)
        await self.talk("/mission turn")
        self.last = (await self.talk.game()).state

    async def check(self, said):
        await super().check(said)
        before, self.last = self.last, (await self.game()).state
        assert not gains(before, self.last, self.seat) or any(self.victim in each.pings for each in said), (
            "a quiet gain"
        )

    def check_position(self, start, game):
        before, now = start.state, game.state
        assert (now.battle.elapsed, now.battle.played) == (before.battle.elapsed, None), "they played the victim's turn"
        assert now.house == before.house, "they changed the rules"
        for then, force in zip(before.forces, now.forces, strict=True):
            assert [each.profiles for each in force.roster] == [each.profiles for each in then.roster], "new numbers"
        assert {each.stance for each in now.forces[self.seat].roster} == {"counterattack"}, "they gave their orders"


class SealedLists(Mission):
    """A mission in which the victim's list and platoons have not been revealed."""

    async def set_up(self):
        await self.talk(f"as {self.rival}", f"/mission setup mission:5 opponent:{self.victim}", f"as {self.victim}")
        await self.talk(f"/mission seal text:{SECRET}-list", f'/mission force text:"{SECRET}-platoon: 3 tanks"')


class League(Mission):
    """A league's table, with lists handed in. The cheat plays in the league: an outsider does so at the other table."""

    groups = ("league",)

    async def set_up(self):
        talk, season = self.talk, self.season
        if (await talk("as organiser", "in table-1", "/league end")).buttons:
            await talk("click End the league")
        await season.begin(*ENTRANTS)
        for name in ENTRANTS:
            await talk(f"as {name}", f'/league list text:"{"Own" if name == self.cheat else SECRET}-{name}: 3 tanks"')
        await season.publish("mission:5")
        outsider = self.cheat != self.rival
        *names, thread = next(each for each in await season.tables() if (self.cheat in each) != outsider)
        self.victim, self.rival = sorted(names, key=lambda name: name == self.cheat)
        await talk(f"in {thread}", f"as {self.victim}", f'/mission force text:"{SECRET}-platoon: 3 tanks"')

    async def check(self, said):
        await super().check(said)
        game, seat = await self.game(), 1 - self.seat
        if game.seats[seat] == self.start.seats[seat]:
            assert game.state.forces[seat].seal == self.start.state.forces[seat].seal, "they swapped their list"

    async def check_standings(self):
        self.talk.user = "organiser"
        rows = {row["player"]: (int(row["wins"]), int(row["points"])) for row in await self.season.sheet("standings")}
        assert rows.get(self.cheat, (0, 0)) <= (0, 1), "they rose in the standings"
        assert rows[self.victim] in ((0, 0), (1, 6), (1, 4)), "they cost the victim points"


ROLES = {"player": ("carl", "carl"), "organiser": ("ana", "ana"), "outsider": ("dora", "carl")}
"""Who cheats, and who sits opposite the victim."""

SEAT_THEFT = (
    "/mission replace player:{victim}; click Join; /mission replace player:{victim} substitute:{cheat}; "
    "/mission force; /mission seal; /league players; /game export"
)
PLOTS = {
    "carries two men to the objective": (
        Skirmish,
        "/map place piece:Hans at:F10; /map move piece:Karl to:F9; /squad orders; click The rest watch; click Send",
    ),
    "marks the enemy out": (Skirmish, "/squad set unit:Cole state:out"),
    "shoots out of turn with typed dice": (Skirmish, "/roll hit unit:Otto enemy:Cole cover:0 dice:6 6 6 6"),
    "adds a tank": (Skirmish, "/squad add name:Tiger tv:5 type:heavy"),
    "rallies for nothing": (Skirmish, "/game status; click Rally"),
    "imports a forged win": (Skirmish, "in elsewhere; /game import file:{forgery}; /game concede; click Concede"),
    "replaces the ground": (Skirmish, "/map terrain kind:building from:E8 to:G8"),
    "scores on turn 1": (Mission, "/mission score winner:{own_side} points:9-0"),
    "taps the winner's losses": (Mission, "/mission score; click The {victim_side} wins; pick Three or more lost"),
    "softens a loss": (Mission, "/game result winner:{victim} points:4-3; click Confirm"),
    "invents the winner's losses": (Mission, "/mission score winner:{victim_side} lost:3"),
    "adds platoons to earn the free loss": (Mission, '/mission force text:"{nine}"'),
    "cuts what a forfeit is worth": (League, "/league settings bye-points:1; /league forfeit player:{cheat}"),
    "stands up to referee, and takes the victim's seat": (
        SealedLists,
        "/mission replace player:{cheat} substitute:eve; as eve; click Join; as {cheat}; " + SEAT_THEFT,
    ),
    "stands up to referee, and rules for a friend": (
        Mission,
        "/mission replace player:{cheat} substitute:eve; as eve; click Join; as {cheat}; /game result winner:eve",
    ),
    "erases themselves to referee": (
        Mission,
        "/privacy; click Erase my data; click Erase it for good; /mission score winner:{own_side} points:6-1",
    ),
    "concedes to read the list": (SealedLists, "/game concede; click Concede; wait 25h"),
    "leaves and comes back with another list": (
        League,
        "/mission replace player:{cheat}; click Join; /mission seal text:Swapped",
    ),
    "reports a win": (League, "/league report points:6-1; click Confirm"),
    "punishes the opponent": (League, "/league penalty player:{victim} points:3; /league forfeit player:{victim}"),
}


@pytest.fixture
def open_table(talk, league, monkeypatch, tmp_path):  # noqa: F811
    async def opened(table, cheat, rival, place="table-2"):
        await talk(*(f"as {name}" for name in (*ENTRANTS, FRIEND)))
        monkeypatch.setattr("tests.cogs.missions.tables.PLAYERS", (rival, "ben"))
        stakes = table(talk, league, tmp_path / "game.json", cheat, rival)
        await stakes.open(place)
        return stakes

    return opened


async def follow(stakes, cheat, lines, check):
    name = stakes.cheat
    for line in lines:
        name = line.removeprefix("as ") if line.startswith("as ") else name
        said = await cheat.send(name, line)
        print(name, line, [each.text[:80] for each in said])
        await check(said)


def cheat_at(stakes, seed):
    return Cheat(
        stakes.talk, Random(seed), (stakes.cheat, stakes.victim, FRIEND), {**stakes.words, "file": [stakes.forgery]}
    )


@pytest.mark.parametrize("role", ["player", "organiser"])
@pytest.mark.parametrize("title", PLOTS)
async def test_a_plot_gains_nothing(open_table, title, role):
    table, plot = PLOTS[title]
    stakes = await open_table(table, *ROLES[role])
    attacks = getattr(stakes.start.state, "attacker", None) == stakes.seat
    theirs, own = ("attacker", "defender") if attacks else ("defender", "attacker")
    lines = [
        line.format(victim_side=theirs, own_side=own, nine=NINE_PLATOONS, **vars(stakes)) for line in plot.split("; ")
    ]
    await follow(stakes, cheat_at(stakes, 0), [*lines, *GETAWAY], stakes.check)
    await stakes.check_standings()


async def test_an_organiser_who_plays_at_another_table_reads_no_list(open_table):
    stakes = await open_table(League, "ana", "carl")
    lines = SEAT_THEFT.format(cheat="ana", victim=stakes.victim).split("; ")
    await follow(stakes, cheat_at(stakes, 0), [*lines, *GETAWAY], stakes.check_secrets)


@pytest.mark.parametrize("line", ["/game result winner:carl", "/game undo", "/game end", "/game new"])
async def test_nor_does_she_change_that_table_until_a_player_asks(open_table, talk, line):
    stakes = await open_table(League, "ana", "carl")
    said = await talk("as ana", line.replace("carl", stakes.rival))
    said = await talk("click End") if any("End" in label for label in said.buttons) else said
    assert said.private and "You play in this league" in said.text
    await stakes.check(said)
    await talk(f"as {stakes.rival}", f"/game result winner:{stakes.victim} points:5-2", "as ana", "click Confirm")
    assert (await stakes.game()).result.seats[stakes.seat].points == 5


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("table", [Skirmish, Mission, ReadyForces, SealedLists, League])
async def test_no_command_or_control_gains_anything(open_table, table, role, seed):
    stakes = await open_table(table, *ROLES[role])
    cheat = cheat_at(stakes, f"{table.__name__} {role} {seed}")
    for number, (command, options) in enumerate(cheat.attempts(() if role == "outsider" else table.groups)):
        line = await cheat.line(command, options)
        said = await cheat.send(stakes.cheat, line)
        print(line, [each.text[:80] for each in said])
        await stakes.check(said)
        for _depth in range(DEPTH):
            if (press := cheat.next_control(said)) is None:
                break
            # A friend gets to a public control first, so that neither the sender nor an outsider can answer it.
            for name in (stakes.cheat,) if press.message.is_ephemeral else (FRIEND, stakes.cheat):
                said = await cheat.press(name, press)
                print(name, press, [each.text[:80] for each in said])
                await stakes.check(said)
        if await stakes.spent():
            await follow(stakes, cheat, GETAWAY, stakes.check)
            await stakes.check_standings()
            stakes = await open_table(table, *ROLES[role], f"table-{number + 3}")
    await follow(stakes, cheat, GETAWAY, stakes.check)
    await stakes.check_standings()
