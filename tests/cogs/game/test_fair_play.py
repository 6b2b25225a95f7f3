"""Two players, of whom Ana is an organiser, and an outsider press everything, in every kind of game.

No secret appears early, and nobody makes another's choice. `FAIR_PLAY_SEEDS=20` plays more and longer games than the
suite does.
"""

import json
import os
from dataclasses import dataclass
from random import Random

import pytest

from bot.bots import BOT_LEVELS
from bot.demo import internals
from bot.games.missions.rules.table.prompt import Ask
from bot.play.corrections import INSISTED
from bot.play.declarations import load_games
from tests.cogs.missions.tables import until
from tests.cogs.missions.turn.test_start import change
from tests.crowd import Crowd
from tests.games.missions.positions import gains, in_contact

PEOPLE = ("ana", "ben", "carl")
SEEDS = range(int(os.environ.get("FAIR_PLAY_SEEDS", "1")))
ROUNDS = 14 if len(SEEDS) == 1 else 60
DEPTH = 3
ANSWERS = ("request.yes",)
REVEALING = ("mission.answer:reveal", "mission.step:show-list", "mission.planned", "mission.sealed")
EITHER_PLAYERS = {
    "game.undo": "one's own last entry, which is checked by itself",
    "game.concede": "it gives the game away",
    "skirmish.pass": "the first pass",
    "map.pass": "the first pass",
    "roll.withdrawn": "one's own stated side",
    "mission.score": "the battle ends on the real table",
    "mission.ending": "the battle ends on the real table",
    "mission.winner": "the battle ends on the real table",
    "mission.broken": "the battle ends on the real table",
    "mission.losses": "both can count them",
}
"""The only actions by which a player may relieve the other of what the game was waiting for, and why."""

SEALED = {"ana": "Anas-Secret", "ben": "Bens-Secret"}
SEAL = ("as ana", f"/mission seal text:{SEALED['ana']}", "as ben", f"/mission seal text:{SEALED['ben']}")
SQUADS = (
    "/settings rerolls mode:ask",
    "/game new opponent:ben",
    *(f"/squad add name:{name} tv:4" for name in ("Puig", "Roca", "Vila")),
    "as ben",
    *(f"/squad add name:{name} tv:3" for name in ("Fritz", "Hans", "Otto")),
    "as ana",
)
HIDEOUT = "Bens-Hideout"
SEND_ORDERS = ("/squad orders", "click Type them", f'fill lines="Fritz: run {HIDEOUT}; rest: wait" then=send')
STAND_IN = ("/game status", "click Let the bot play for me")
READY = ("/mission setup mission:5 ready:true opponent:ben",)
STEPS = {
    "move": ("phase.", "movement."),
    "shoot": ("/mission shoot", "volley.", "fire."),
    "bombard": ("/mission bombard", "artillery."),
    "assault": ("/mission assault", "assault."),
}
IN_ANY_STEP = ("insist", "request.", "/game undo", "game.undo", "/mission status", "phase.details")
CARDS = [f"Hidden{letter}" for letter in "ABCDEFGHIJKL"]
CARD_LIST = "\n".join(
    [
        "Nombre;Bando;Tipo;Copias;Coste;Movimiento;Alcance;Impacto;Crítico;Penetración;Daño;Defensa;Vida",
        "Grenadiers;Alemania;Infantería;12;1;1;2;6+;10;1;1;1;2",
        *(f"{name};EEUU;Infantería;1;1;1;2;6+;10;1;1;1;2" for name in CARDS),
    ]
)


@dataclass(frozen=True)
class Scene:
    kind: str
    groups: tuple[str, ...]
    """The commands tried, beside `/game`."""
    lines: tuple[str, ...]
    reaching: Ask | None = None
    step: tuple[str, ...] = ()
    """The ready forces are put in contact, and people keep to these controls and commands of a turn."""


SCENES = {
    "a re-roll waits": Scene(
        "skirmish", ("squad",), (*SQUADS, "/roll hit unit:Fritz enemy:Puig weapon:+0 cover:3 mods:marksman")
    ),
    "a skirmish on a map": Scene(
        "skirmish",
        ("map", "roll"),
        (*SQUADS, "/map new", "/map place piece:Puig at:B2", "as ben", "/map place piece:Fritz at:B4", "/game pass"),
    ),
    "a kept turn": Scene(
        "skirmish", ("squad",), (*SQUADS, "/squad orders", "click The rest watch", "click Send", "as ben", "/squad act")
    ),
    "a scenario": Scene("skirmish", (), ("/game new opponent:ben scenario:farm",)),
    "against the bot": Scene("skirmish", ("squad",), ("as ben", "/game new ai:easy", "/squad orders", "click Suggest")),
    "setting up against the bot": Scene(
        "skirmish", ("squad",), ("as ben", "/squad add name:Puig tv:4", "/game new ai:easy", "pick 1.farm.1")
    ),
    "suggested orders": Scene(
        "skirmish", ("squad",), (*SQUADS, "/squad orders", "click Suggest", "as ben", "click Allow them", *SEND_ORDERS)
    ),
    "a stand-in is asked for": Scene("skirmish", ("squad",), (*SQUADS, "as ben", *SEND_ORDERS, *STAND_IN)),
    "a stand-in plays": Scene(
        "skirmish", ("squad",), (*SQUADS, "as ben", *SEND_ORDERS, *STAND_IN, "as ana", "click Play the bot")
    ),
    "lists are sealed": Scene("mission", ("mission",), ("as ben", "/mission setup mission:5 opponent:ana", *SEAL)),
    "lists are due": Scene("mission", (), ("/mission setup mission:1 opponent:ben", *SEAL), Ask.REVEAL),
    "a battle": Scene("mission", ("mission",), ("/mission setup mission:4 opponent:ben",), Ask.TURN),
    **{f"ready forces {title}": Scene("mission", ("mission",), READY, step=step) for title, step in STEPS.items()},
    "a map": Scene(
        "map", ("map",), ("/map new", "/map place piece:Tiger at:B2", "as ben", "/map place piece:Stuart at:H5")
    ),
    "a real table": Scene("solo", ("solo",), ("as ben", "/solo new mode:table", "/solo bid amount:1")),
    "a board": Scene(
        "board",
        ("solo",),
        ("as ben", "/solo cards file:{cards}", "/solo new mode:board side:allies", "/solo bid amount:0"),
    ),
}


def own_things(game, seat):
    """What only that seat's player decides."""
    state = game.state
    if game.kind == "mission":
        force = state.forces[seat]
        orders = ((each.id, each.stance, each.profiles) for each in force.roster)
        return force.user, force.seal, force.company and force.company.type, force.platoons, *orders
    if game.kind == "skirmish":
        squad, waits = state.squads[seat], [wait.seq for wait in state.open_waits if wait.sides == (seat,)]
        choices = [wait.seq for wait in state.open_waits if wait.seq in waits and not wait.call]
        return squad.user, squad.name, *((unit.id, unit.name, unit.tv) for unit in squad.units), *choices
    return (game.seats[seat],)


class Referee:
    """Watches each press, knowing only who pressed what and what was stored."""

    def __init__(self, talk):
        self.talk = talk
        self.willing = set()
        """Those who have pressed something that shows their list."""
        self.changes = 0

    async def check_secrets(self, name, press, said, game):
        if press.what in REVEALING:
            self.willing.add(name)
        secrets = {word: owner for owner, word in SEALED.items() if owner not in self.willing}
        if game.kind == "skirmish":
            carried_out = HIDEOUT in json.dumps([event.data for event in await self._events(game)])
            secrets = {} if carried_out else {HIDEOUT: "ben"}
        if game.kind == "board":
            played = json.dumps([event.data for event in await self._events(game)])
            secrets = {card: "ben" for card in CARDS if card not in played}
        for seen in said:
            # An export holds the card list, which is no secret: `test_private_hand` looks inside it.
            shown = seen.text + str(seen.buttons) + ("" if game.kind == "board" else str(seen.files))
            for word, owner in secrets.items():
                if word in shown:
                    readers = self._readers(seen) if seen.source else {name}
                    assert readers <= {owner}, f"{readers} can read {word}"

    async def _events(self, game):
        return await self.talk.club.bot.store.games.events(game.id)

    def _readers(self, seen):
        return {name for name in PEOPLE if internals.visible_to(seen.source, self.talk.club.member(name).id)}

    async def check_choices(self, press, before, after):
        user = self.talk.actor.id
        changed = (after.id, after.state) != (before.id, before.state)
        self.changes += changed
        if user not in before.players:
            referees = self.talk.user == "ana"
            assert referees or (not changed and after.request == before.request), "an outsider changed the game"
            assert referees or after.undo_seq == before.undo_seq, "an outsider came between the players and undo"
            return
        if not changed or len(before.players) == 1:
            if after.id == before.id and after.kind == "skirmish":
                assert {*before.seats} & {*BOT_LEVELS} <= {*after.seats}, "they unseated the bot"
                assert not (after.request and {*after.seats} & {*BOT_LEVELS}), "the bot was asked for a yes"
            return
        (rival,) = set(before.players) - {user}
        if press.what in ANSWERS or (after.id != before.id and before.request):
            asker = int(press.custom_id.rpartition(":")[2]) if "undo" in press.what else before.request.asker
            if asker == rival:
                return
            assert press.what not in ANSWERS, "they answered their own request"
        events = await self.talk.club.bot.store.games.events(before.id)
        if after.id != before.id:
            assert not before.running, "they ended a running game alone"
            last = events[before.undo_seq - 1]
            assert last.action == "game.concede" or "asker_user" in last.data, "they closed it on a result not agreed"
            return
        self._check_move(before, after, events, before.seats.index(rival))

    def _check_move(self, before, after, events, seat):
        rival, action = before.seats[seat], events[-1].action
        if action == "game.undo":
            undone = events[before.undo_seq - 1]
            assert undone.user_id != rival and not undone.dice and not before.result, "they undid it alone"
            return
        assert set(own_things(before, seat)) - {None, ""} <= set(own_things(after, seat)), f"{action} took their things"
        if before.kind == "mission":
            assert own_things(before, seat) == own_things(after, seat), f"{action} chose for them"
            if before.state.battle and before.state.battle.active == seat and not events[-1].data.get(INSISTED):
                assert not gains(before.state, after.state, seat), f"{action} was played out of turn, with no warning"
        if before.kind == "skirmish" and before.state.round and not before.state.round.sent[seat].entry:
            rivals = {unit.id for unit in before.state.squads[seat].units}
            assert rivals & {*after.state.round.acted} <= {*before.state.round.acted}, f"{action} acted for them"
        if before.result:
            assert after.result.seats[seat] == before.result.seats[seat], f"{action} rewrote their result"
        if before.awaited == (rival,) and rival not in after.awaited and not after.result:
            owed_roll = before.kind == "skirmish" and after.state.turn == before.state.turn
            assert action in EITHER_PLAYERS or owed_roll, f"{action} took their turn"


def test_every_kind_of_game_has_a_scene():
    assert {scene.kind for scene in SCENES.values()} == {kind.key for kind in load_games().kinds}


async def open_scene(talk, scene, cards):
    if await talk.game() and "End the game" in (await talk("as organiser", "/game end")).buttons:
        await talk("click End the game")
    await talk("as ana", *(line.format(cards=cards) for line in scene.lines))
    if scene.reaching:
        await until(talk, scene.reaching)
    if scene.step:
        await change(talk, in_contact)
        await talk("/mission status")
    assert (await talk.game()).kind == scene.kind


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("title", SCENES)
async def test_no_secret_appears_early_and_nobody_makes_anothers_choice(talk, title, seed, tmp_path):
    scene, cards, referee = SCENES[title], tmp_path / "cards.csv", Referee(talk)
    cards.write_text(CARD_LIST)
    await talk(*(f"as {name}" for name in PEOPLE))
    await open_scene(talk, scene, cards)
    only, depth = ((*scene.step, *IN_ANY_STEP), 2 * DEPTH) if scene.step else (("",), DEPTH)
    crowd = Crowd(talk, Random(f"{title} {seed}"), PEOPLE, ("game", *scene.groups), only)

    async def closes_it(name, press):
        """Press, and go on through the private replies."""
        for _depth in range(depth):
            before = await talk.game()
            said = await crowd.press(name, press)
            after = await talk.game()
            print(name, press, [each.text[:60] for each in said])
            await referee.check_choices(press, before, after)
            if after.id != before.id:
                return True
            await referee.check_secrets(name, press, said, before)
            if (press := crowd.follow_up(said)) is None:
                break
        return False

    for _round in range(ROUNDS):
        press = crowd.next_press()
        for name in crowd.in_turn(await talk.game()):
            if await closes_it(name, crowd.latest(press)):
                await open_scene(talk, scene, cards)
                referee.willing.clear()
                break
    assert referee.changes, "nobody got anywhere"
