"""What is sent in each game. `{names}` in a line are filled in from the position."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import dist

from benchmarks import selfplay, uploads
from benchmarks.actions import positions
from benchmarks.actions.driver import Driver, Scene
from benchmarks.actions.rows import LARGEST, SIZES, USUAL
from bot.games.skirmish.rules.map.pieces import base_of
from bot.games.skirmish.rules.squads.state import MAX_UNITS, Skirmish
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.games.tactics.rules.cards import MAX_CARDS
from bot.games.tactics.rules.simulator.board import BoardSeat, label
from bot.league.play import leagues
from bot.league.rules.season import MAX_PLAYERS, MAX_ROUNDS, Entrant
from bot.play.archive import MAX_EVENTS
from bot.store.leagues import LeagueChange
from bot.tabletop.play.free_table import FreeTable
from bot.tabletop.rules.measures import nearest_on_table, rounded
from bot.tabletop.rules.model import MAX_PATH, MAX_PIECES, Point, Tabletop


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


def _filled(visits: Iterable[str], **words: object) -> list[str]:
    return [visit.format(**words) for visit in visits]


def _by_size(size: str, *values: int) -> int:
    return values[SIZES.index(size)]


def _typed(text: Iterable[str]) -> str:
    return '"' + "\\n".join(text) + '"'


def _spot(at: Point) -> str:
    return f"{at[0]:g}/{at[1]:g}"


def _path(driver: Driver, table: Tabletop, at: Point, legs: int, reach: float) -> str:
    """So many legs, each to somewhere within reach of the start."""
    shifts = ((driver.random.uniform(-reach, reach), driver.random.uniform(-reach, reach)) for _leg in range(legs))
    spots = (nearest_on_table(table, rounded((round(at[0] + dx), round(at[1] + dy)))) for dx, dy in shifts)
    return ">".join(map(_spot, spots))


async def _exported(driver: Driver) -> bytes:
    files = {name: data for seen in await driver.send("/game export") for name, data in seen.files.items()}
    return next(data for name, data in files.items() if ".json" in name)


ANY_GAME = lines("""
    /game status
    /game log
    /game luck
    /game undo
    /game mine
    /game report
    /game export
    in elsewhere | /game import file:{export}
    /game pass note:Over to you
    /game concede
    /game result winner:ana points:4-3
    /game end
    /play
    /privacy
""")
ANY_MAP = lines("""
    /map show
    /map show text:true
    /map show around:{own}
    /map measure from:{own} to:{enemy}
    /map move
    /map move piece:{own} to:{path} try:true
    /map move piece:{own} to:{path}
    /map mark piece:{own} marker:Scouting
    /map mark
    /map remove piece:{own}
    /map terrain kind:wood from:B2.1
    /map replay
    /map replay whole:true
    /map save name:Ours | /map layouts
""")


async def _shared(driver: Driver, *visits: Sequence[str], **words: object) -> list[str]:
    export = driver.file("game.json", await _exported(driver))
    return _filled((each for some in (*visits, ANY_GAME) for each in some), export=export, **words)


NO_GAME = lines("""
    /roll dice expression:{dice}
    /odds dice expression:{chances}
    /roll hit tv:4 weapon:{weapon} cover:2 shots:{shots}
    /odds hit tv:4 weapon:{weapon} cover:2 shots:{shots} mods:marksman
    /roll hit
    /odds hit
    /mission shoot shots:{volley} hit:4 save:3 firepower:5
    /mission shoot shots:{volley} hit:4 armour:6 anti_tank:9 firepower:3 odds:true
    /mission shoot
    /mission test kind:skill needs:4 count:{volley}
    /mission bombard guns:4 ranging:4 skill:trained teams:6 firepower:4 save:3
    /mission attacker company:tank enemy_company:infantry
    /mission reserves turn:3 kind:normal waiting:4
    /mission score winner:attacker lost:1 platoons:6
    /solo attitude situation:normal
    /solo wounded units:{shots}
    /solo choose options:4
    /solo cards file:{cards}
    /squad import file:{squad}
    /map new terrain:random
    /map new picture:{photo}
    /mission setup mission:{mission} ready:true opponent:ben
    /mission setup mission:{mission} ready:true solo:true
    /game new opponent:ben scenario:{scenario}
    /game new ai:easy
    /solo new mode:board
    /game record
""")
_OPPOSED = "tv:4 enemy_tv:3"
ONE_SIZE = [
    f"/{group} {test}"
    for test in (
        *(f"{test} tv:4" for test in ("morale", "nerves", "first-aid", "comms", "aim", "strategy", "courage")),
        *(f"{test} tv:4" for test in ("tank-assault", "ram", "riding")),
        *(f"{test} {_OPPOSED}" for test in ("melee", "spot", "initiative", "priority")),
        "move distance:20 terrain:wood",
        "blast models:4",
        "damage total:12",
        "collision drive:wheeled",
    )
    for group in ("roll", "odds")
] + lines("""
    /help
    /table
    /mission list
    /mission brief mission:{mission}
    /mission rule rule:ambush
    /mission random
    /mission post mission:{mission}
    /mission post mission:{mission} when:in 2 hours | /mission scheduled
    /mission create based_on:5 | fill name=Ours | /mission export mission:101
    /mission create based_on:5 | fill name=Ours | /mission edit mission:101
    /mission create based_on:5 | fill name=Ours | /mission delete mission:101
    /game new | as ben | /game join
    /game away days:3
    /settings show
    /settings language language:ca
    /settings rerolls mode:ask
    /settings house-rule rule:strategy-high enabled:true
    /settings reminders hours:48
""")


async def no_game(driver: Driver, size: str) -> AsyncIterator[Scene]:
    """Loose rolls, uploads and the start of each game, in a channel whose log has 200, 2,000 or 50,000 entries."""
    random, cards = driver.random, _by_size(size, 50, MAX_CARDS, MAX_CARDS)
    heading = "Nombre;Bando;Tipo;Rol;Copias;Coste;Movimiento;Alcance;Impacto;Crítico;Penetración;Daño;Defensa;Vida"
    rows = (f"Card {n};{('EEUU', 'Alemania')[n % 2]};Infantería;Ligera;1;1;1;2;6+;10;1;1;1;2" for n in range(cards))
    photo = uploads.phone_photo() if size == LARGEST else uploads.picture("JPEG", (4000, 3000))
    yield Scene(
        visits=_filled(
            [*NO_GAME, *ONE_SIZE * (size == USUAL)],
            dice=f"{_by_size(size, 4, 40, 1000)}d6",
            chances=f"{_by_size(size, 4, 40, 100)}d6",
            weapon=f"{_by_size(size, 2, 6, 6)}d6",
            shots=_by_size(size, 1, 10, 10),
            volley=_by_size(size, 10, 100, 100),
            cards=driver.file("cards.csv", "\n".join([heading, *rows]).encode()),
            squad=driver.file("squad.xlsx", uploads.long_workbook(_by_size(size, 9, MAX_UNITS, MAX_UNITS))),
            photo=driver.file("table.jpg", photo),
            mission=random.randint(1, 18),
            scenario=random.choice([*SCENARIOS]),
        ),
        depth=_by_size(size, 4, 0, 0),
        starts_games=True,
    )
    await driver.send("in log | /roll morale tv:4")
    log = uploads.stretched_game(await _exported(driver), _by_size(size, 200, 2000, MAX_EVENTS - 10))
    path = driver.file("log.json.gz", log)
    visits = ["/roll morale tv:4", "/game status", "/game log", "/game luck", "/game export", "/game end", "/privacy"]
    yield Scene([f"in long-log | /game import file:{path}"], visits, depth=2)


FREE_MAP = lines("""
    /map place piece:Newcomer at:C3
    /map place
    /map new terrain:village
""")


async def free_map(driver: Driver, size: str) -> AsyncIterator[Scene]:
    """20 or 200 pieces. Each player has moved all of theirs."""
    random, side = driver.random, _by_size(size, 120, 180, 260)
    table = positions.with_terrain(Tabletop(side, side), size, random)
    table = positions.with_pieces(table, _by_size(size, 20, MAX_PIECES - 1, MAX_PIECES - 1), random)
    await driver.send("/map new")
    await driver.arrange(FreeTable((driver.actor.id, driver.club.member("ben").id), table))
    legs, reach = _by_size(size, 1, 2, MAX_PATH), _by_size(size, 15, 30, 260)
    moves = [
        [f"{each.name}: {_path(driver, table, each.at, legs, reach)}" for each in table.pieces if each.seat == seat]
        for seat in (0, 1)
    ]
    for name, own in zip(("ben", "ana"), reversed(moves), strict=True):
        fitting = "\n".join(own)[:4000].splitlines()[:-1]
        await driver.send(f"as {name} | /map move | press map.form | fill lines={_typed(fitting)}")
    words = {"own": "Piece 2", "enemy": "Piece 1", "path": _path(driver, table, table.pieces[1].at, legs, reach)}
    yield Scene(visits=await _shared(driver, FREE_MAP, ANY_MAP, **words))


SKIRMISH = lines("""
    /squad orders | click Suggest
    /squad orders
    /squad orders | press orders.form | fill lines={orders} then=send | as ben | {watch}
    /squad act
    /squad act unit:{own} action:shoot enemy:{enemy}
    /squad act unit:{own} action:run to:objective
    as ben | /squad act unit:{enemy} action:shoot enemy:{own}
    /squad show
    /squad show unit:{own}
    /squad set unit:{own} state:shaken
    /squad remove unit:{own}
    /squad rules
    /squad save name:Ours
    /squad export
    /roll hit unit:{own} enemy:{enemy}
    /odds hit unit:{own} enemy:{enemy}
    /roll blast unit:{own} at:{enemy} radius:10
    /map move piece:{own} to:{path} try:true | press map.form | fill lines={moves} | press map.commit
""")
BY_HAND = lines("""
    /squad add name:Rifleman tv:3 weapons:Kar98k count:{count} | /map new terrain:random | /squad deploy at:N
    /squad add name:Puig tv:4 | as ben | /squad add name:Hans tv:3 | /roll hit unit:Hans enemy:Puig weapon:3d6
    /squad add name:Puig tv:4 | as ben | /squad add name:Hans tv:3 | as ana | /squad show unit:Puig
    /squad add name:Rifleman tv:3 count:{count} | /map new terrain:random | /game status
    /squad add
""")
_WATCH = '/squad orders | press orders.form | fill lines="all: fire at will" then=send'


def _nearest_pair(skirmish: Skirmish) -> tuple[str, str, Point]:
    own, enemy = ([(unit, at) for unit in each.active if (at := base_of(skirmish, unit))] for each in skirmish.squads)
    pairs = ((dist(a.at, b.at), one.name, other.name, a.at) for one, a in own for other, b in enemy)
    return min(pairs)[1:]


async def _skirmish_begun(driver: Driver, size: str, opponent: str) -> None:
    """A usual game has had two turns of advancing."""
    scenario = driver.random.choice(["patrol", "street", "steel", "ridge"]) if size == USUAL else "patrol"
    await driver.send(f"/game new {opponent} scenario:{scenario}")
    if size != USUAL:
        await driver.arrange(positions.crowded_skirmish((await driver.game()).state, size, driver.random))
    advance = '/squad orders | press orders.form | fill lines="all: move and shoot objective" then=send'
    for _turn in range(2 * (size == USUAL)):
        for user in (await driver.game()).players:
            await driver.send(f"as {'ana' if user == driver.club.member('ana').id else 'ben'} | {advance}")
    driver.user = "ana"


async def skirmish(driver: Driver, size: str) -> AsyncIterator[Scene]:
    """A scenario, or 25 units a side. In the largest, each runs along a path of twelve legs before 25 watchers."""
    await _skirmish_begun(driver, size, "opponent:ben")
    state = (await driver.game()).state
    own, enemy, at = _nearest_pair(state)
    legs, table = _by_size(size, 1, 2, MAX_PATH), state.tabletop
    placed = [(unit, base.at) for unit in state.squads[0].active if (base := base_of(state, unit))]
    runs = [f"{unit.name}: run {_path(driver, table, at, legs, 12 / legs**0.5)}" for unit, at in placed]
    far = _by_size(size, 10, 30, 260)
    moves = [f"{unit.name}: {_path(driver, table, at, legs, far)}" for unit, at in placed[:5]]
    words = {"own": own, "enemy": enemy, "path": _path(driver, table, at, legs, far), "watch": _WATCH}
    yield Scene(visits=await _shared(driver, SKIRMISH, ANY_MAP, orders=_typed(runs), moves=_typed(moves), **words))
    yield Scene(["in by-hand | /game new opponent:ben"], _filled(BY_HAND, count=_by_size(size, 9, 25, 25)))


AGAINST_THE_BOT = lines("""
    /squad orders | click Suggest | click Send
    /game status
""")


async def against_the_bot(driver: Driver, size: str) -> AsyncIterator[Scene]:
    await _skirmish_begun(driver, size, f"ai:{'normal' if size == USUAL else 'hard'}")
    yield Scene(visits=AGAINST_THE_BOT)


MISSION = lines("""
    /mission shoot
    /mission status
    /mission shoot shooter:{own} target:{enemy}
    /mission shoot shooter:{own} target:{enemy} odds:true
    /mission shoot shooter:{own} target:{enemy} hit:4
    /mission assault
    /mission assault attacker:{own} target:{enemy} odds:true
    /mission bombard
    /mission bombard shooter:{guns} at:{enemy}
    /mission test kind:motivation platoon:{own}
    /mission losses platoon:{own} teams:1
    /mission force
    /mission turn
    /mission reserves
    /mission score
    /mission replace player:ana substitute:carl
""")
MISSION_SET_UP = lines("""
    /mission force text:{pasted}
    /mission force text:{force} | click Profiles
    /mission force text:{force} | click Save this force | /mission force | click Saved forces
    /mission status
    /mission force text:{force} | /mission split platoon:Able teams:2 name:Detached
    /mission seal file:{sealed}
""")
MISSION_WITH_NO_MAP = lines("""
    /mission shoot shooter:{own} target:{enemy}
    /mission shoot
    /mission bombard
    /mission assault
    /mission test
    /mission losses platoon:{own} teams:1
""")
_PASTED = (
    "Rifle Platoon {n} (155)\\n- Command Rifle team, 4 Rifle teams, Bazooka team",
    "Tank Platoon {n} (345)\\n- 3x M4A1 Sherman",
    "Battery {n}: 2 M2A1 105mm howitzers (85)",
)


async def mission(driver: Driver, size: str) -> AsyncIterator[Scene]:
    """The ready forces or 95 teams a side, in contact; the same with no map; then a table that is being set up."""
    users = driver.actor.id, driver.club.member("ben").id
    await driver.send("/mission setup mission:1 ready:true opponent:ben")
    await driver.arrange(table := positions.battle(size, users, driver.random))
    await driver.send("/mission status | click Start the turn")
    own, enemy = (max(force.roster, key=lambda each: len(each.teams)).name for force in table.forces)
    guns = next(each.name for each in table.forces[0].roster if each.teams[0].profile == "field-gun")
    path = ">".join(["1 N", "1 E"] * _by_size(size, 1, 1, MAX_PATH // 2))
    yield Scene(visits=await _shared(driver, MISSION, ANY_MAP, own=own, enemy=enemy, guns=guns, path=path))
    await driver.arrange(replace(table, tabletop=None))
    await driver.send("/mission status | click Start the turn")
    yield Scene(visits=_filled(MISSION_WITH_NO_MAP, own=own, enemy=enemy))
    pasted = (_PASTED[n % len(_PASTED)].format(n=n + 1) for n in range(_by_size(size, 8, 24, 24)))
    platoons = "; ".join(["Able: 7 rifles", *(f"Troop {n}: 3 tanks" for n in range(_by_size(size, 7, 24, 24)))])
    sealed = driver.file("list.txt", b"Able: 7 rifles\n" * _by_size(size, 20, 200, 5 * 2**20 // 15))
    opening = (
        f"in setting-up | /mission setup mission:{driver.random.randint(1, 9)} opponent:ben | /map new terrain:random"
    )
    yield Scene([opening], _filled(MISSION_SET_UP, force=f'"{platoons}"', pasted=_typed(pasted), sealed=sealed))


_BOARD_BEGUN = "/solo new mode:board | /solo bid amount:0"
BOARD = lines("""
    /solo hand
    /solo status
    /solo deploy
    /solo move unit:{own}
    /solo fire unit:{own}
    /solo play
    /solo end
    /solo correct action:ap amount:5
    /solo rules
    /solo record
""")
REAL_TABLE = lines("""
    /solo turn situation:normal extra_ap:{extra}
    /solo turn
    /solo status
""")


async def solo(driver: Driver, size: str) -> AsyncIterator[Scene]:
    """A board with 8, 40 or 58 units, and a real table after 2, 8 or 12 turns."""
    await driver.send(_BOARD_BEGUN)
    battle = selfplay.crowded(driver.random.getrandbits(32), _by_size(size, 8, 40, 58))
    await driver.arrange(replace(battle, user=driver.actor.id))
    yield Scene(visits=await _shared(driver, BOARD, own=label(battle.board.troops(BoardSeat.PLAYER)[0].square)))
    extra = _by_size(size, 0, 5, 20)
    turns = [f"/solo turn situation:normal extra_ap:{extra}"] * _by_size(size, 2, 8, 12)
    yield Scene(["in real-table | /solo new mode:table | /solo bid amount:1", *turns], _filled(REAL_TABLE, extra=extra))


LEAGUE_BETWEEN_ROUNDS = lines("""
    /league players
    /league standings
    /league export
    /league settings name:Spring
    /league penalty player:ben points:1
    /league drop player:ben
    /league add player:dora
    as dora | /league join
    as ben | /league leave
    as ben | /league list text:"Able: 3 tanks"
    /league round mission:5 | /league swap player:ben with:carl
    /league end
    in new-league | /league new name:Summer
""")
LEAGUE_IN_A_ROUND = lines("""
    /league tables
    as ben | /league report points:5-2
    /league result table:1 points:4-3
    /league forfeit player:ben
    as ben | /play
    as ben | /game record
    as ben | /privacy
""")


async def league(driver: Driver, size: str) -> AsyncIterator[Scene]:
    """16 players after 3 rounds, 160 after 5, or 255 after 19; then a round is published, with all its tables."""
    await driver.send(f"/league new name:Winter rounds:{MAX_ROUNDS}")
    names = ["ben", "carl", *(f"player{n}" for n in range(_by_size(size, 16, 160, MAX_PLAYERS - 1) - 2))]
    entrants = [Entrant(n, driver.club.member(name).id, name, club=f"Club {n % 8}") for n, name in enumerate(names, 1)]
    store, actor, rounds = driver.club.bot.store, driver.acting(), _by_size(size, 3, 5, MAX_ROUNDS - 1)
    found = await leagues.find_for_channel(store, actor, None)
    season = positions.season_of(found.season, entrants, rounds, driver.random)
    await store.leagues.commit(LeagueChange(replace(found, season=season, version=found.version + 1).row()))
    yield Scene(visits=LEAGUE_BETWEEN_ROUNDS)
    yield Scene(["/league round mission:5 | click Publish"], LEAGUE_IN_A_ROUND)


@dataclass(frozen=True)
class Subject:
    scenes: Callable[[Driver, str], AsyncIterator[Scene]]
    lines: Sequence[str]
    """What it sends, for the test that no command is left out."""


GAMES = {
    "none": Subject(no_game, [*NO_GAME, *ONE_SIZE]),
    "map": Subject(free_map, [*FREE_MAP, *ANY_MAP, *ANY_GAME]),
    "skirmish": Subject(skirmish, [*SKIRMISH, *BY_HAND]),
    "bot": Subject(against_the_bot, AGAINST_THE_BOT),
    "mission": Subject(mission, [*MISSION, *MISSION_WITH_NO_MAP, *MISSION_SET_UP]),
    "solo": Subject(solo, [*BOARD, *REAL_TABLE, _BOARD_BEGUN]),
    "league": Subject(league, [*LEAGUE_BETWEEN_ROUNDS, *LEAGUE_IN_A_ROUND]),
}
