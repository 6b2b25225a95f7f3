"""The commands that set up and play a mission."""

import discord
from discord.app_commands import Range

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION
from bot.games.missions.present.table.cards import reserves_card
from bot.games.missions.present.table.words import ARRIVALS, FOOTHOLDS, FORCES, STANCES, TYPES
from bot.games.missions.rules import special
from bot.games.missions.rules.mission import SIDE_NAMES
from bot.games.missions.rules.procedure import Arrival, Reserves, Scatter, Side
from bot.games.missions.rules.table.bounds import MAX_PLATOONS, MAX_TURNS
from bot.games.missions.rules.table.loose import reserves_in
from bot.games.missions.rules.table.roles import Company, CompanyType, Stance
from bot.games.missions.rules.table.scoring import Claim, Foothold
from bot.i18n import Domain
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from cogs.missions import loose, moves, opening
from cogs.missions.options import MISSION_OPTION, typed_mission

_ = Domain("battle")

Platoons = Range[int, 1, MAX_PLATOONS]
Lost = Range[int, 0, MAX_PLATOONS]

_TYPES = {each.value: name for each, name in TYPES.items()}
_STANCES = {each.value: name for each, name in STANCES.items()}
_SIDES = {each.value: name for each, name in SIDE_NAMES.items()}
_KINDS = {
    **{each.value: name for each, name in ARRIVALS.items() if each is not Arrival.FLOATING},
    "airborne": special.AIRBORNE_RESERVES.name,
}


class TableCommands:
    """The commands that set up and play a mission."""

    @command(
        _.slash("attacker"),
        _.lazy("Work out who attacks, from the two companies"),
        Opt(_.slash("company"), _.lazy("Force A: your company's type"), choices=_TYPES),
        Opt(_.slash("enemy_company"), _.lazy("Force B: your opponent's company type"), choices=_TYPES),
        Opt(_.slash("rule"), _.lazy("Your rule on attacking or defending"), choices=_STANCES),
        Opt(_.slash("enemy_rule"), _.lazy("Your opponent's rule on attacking or defending"), choices=_STANCES),
        MISSION_OPTION,
    )
    async def find_attacker(
        self,
        ctx: Context,
        company: str = "",
        enemy_company: str = "",
        rule: str = "none",
        enemy_rule: str = "none",
        mission: str = "",
    ) -> None:
        given = (company, rule), (enemy_company, enemy_rule)
        companies = [Company(CompanyType(type_), Stance(stance)) if type_ else None for type_, stance in given]
        await loose.find_attacker(ctx, await typed_mission(ctx, mission) if mission else None, companies)

    @command(
        _.slash("setup"),
        _.lazy("Start a table here, and be guided from the lists to the score"),
        MISSION_OPTION,
        Opt(_.slash("opponent"), _.lazy("Who you play against. Leave it out to keep the seat open")),
        Opt(_.slash("solo"), _.lazy("Run both sides yourself")),
        Opt(_.slash("ready"), _.lazy("Start at turn 1, with two ready forces deployed on a map")),
    )
    async def set_up(
        self, ctx: Context, mission: str, opponent: discord.User | None = None, solo: bool = False, ready: bool = False
    ) -> None:
        if solo and opponent and opponent.id != ctx.actor.user_id:
            raise Refusal(_.lazy("Name an opponent or run both sides, not both."))
        other = ctx.actor.user_id if solo else opening.player_id(opponent)
        await opening.start(ctx, await typed_mission(ctx, mission), other, ready=ready)

    @command(
        _.slash("seal"),
        _.lazy("Seal your order of battle, so that it stays secret until deployment is over"),
        Opt(_.slash("text"), _.lazy("The list as text. With no text or file, a form opens")),
        Opt(_.slash("file"), _.lazy("The list as a file of up to 5 MB")),
        Opt(
            _.slash("force"),
            _.lazy("Whose list it is, if you run both sides"),
            choices=dict(zip("ab", FORCES, strict=True)),
        ),
    )
    async def seal_list(
        self, ctx: Context, text: str = "", file: discord.Attachment | None = None, force: str = ""
    ) -> None:
        await opening.seal_by_command(ctx, "ab".index(force) if force else None, text, file)

    @command(_.slash("status"), _.lazy("Show this table's current step or turn"))
    async def table_status(self, ctx: Context) -> None:
        await moves.show_status(ctx)

    @command(_.slash("turn"), _.lazy("End your turn: I start the next and roll what is due"))
    async def end_turn(self, ctx: Context) -> None:
        await moves.end_turn(ctx)

    @command(
        _.slash("reserves"),
        _.lazy("Roll reserves for a turn with no table, or see this table's"),
        Opt(_.slash("turn"), _.lazy("The turn to roll for. Leave it out to see this table's reserves")),
        Opt(_.slash("kind"), _.lazy("The kind of reserves"), choices=_KINDS),
        Opt(_.slash("waiting"), _.lazy("Platoons still off the table")),
        Opt(_.slash("scattered"), _.lazy("Also roll where each platoon comes on")),
        Opt(_.slash("interdiction"), _.lazy("They need a 6")),
        MISSION_OPTION,
        Opt(_.slash("side"), _.lazy("Whose reserves in that mission"), choices=_SIDES),
    )
    async def roll_reserves(
        self,
        ctx: Context,
        turn: Range[int, 1, MAX_TURNS] | None = None,
        kind: str = "",
        waiting: Platoons | None = None,
        scattered: bool = False,
        interdiction: bool = False,
        mission: str = "",
        side: str = "",
    ) -> None:
        if turn is None:
            game = await ctx.game()
            if game.kind != MISSION.key or kind or waiting or scattered or interdiction or mission:
                raise Refusal(_.lazy("Give the turn to roll for: the number of dice depends on it."))
            await ctx.show(lambda: reserves_card(game.state_of(MISSION)))
        elif mission:
            if kind or scattered or interdiction:
                raise Refusal(
                    _.lazy("A mission sets its own kind of reserves. Give the mission or the kind, not both.")
                )
            found = await typed_mission(ctx, mission)
            reserves = reserves_in(found, Side(side) if side else None)
            await loose.roll_reserves(ctx, "" if found.club else found.key, reserves, turn, waiting)
        else:
            airborne = kind == "airborne"
            scatter = Scatter.AIRBORNE if airborne else Scatter.SCATTERED if scattered else Scatter.NONE
            arrival = Arrival(kind) if kind and not airborne else Arrival.NORMAL
            reserves = Reserves(Side(side or Side.ATTACKER), arrival, scatter=scatter, interdicted=interdiction)
            await loose.roll_reserves(ctx, "", reserves, turn, waiting)

    @command(
        _.slash("score"),
        _.lazy("End this table's battle with its victory points, or just work them out"),
        Opt(_.slash("winner"), _.lazy("Who won"), choices={**_SIDES, "nobody": _.lazy("Nobody")}),
        Opt(_.slash("lost"), _.lazy("Platoons that the winner lost; the attacker, if nobody won")),
        Opt(_.slash("platoons"), _.lazy("Platoons that the same force started with: 9 or more ignore one loss")),
        Opt(_.slash("enemy_lost"), _.lazy("If nobody won: platoons that the defender lost")),
        Opt(_.slash("enemy_platoons"), _.lazy("If nobody won: platoons that the defender started with")),
        Opt(
            _.slash("objectives"),
            _.lazy("In a landing: what the attacker holds"),
            choices={each.value: name for each, name in FOOTHOLDS.items()},
        ),
        Opt(_.slash("points"), _.lazy("The score outright, the attacker's first, such as 5-2")),
        MISSION_OPTION,
    )
    async def give_score(
        self,
        ctx: Context,
        winner: str = "",
        lost: Lost | None = None,
        platoons: Platoons | None = None,
        enemy_lost: Lost | None = None,
        enemy_platoons: Platoons | None = None,
        objectives: str = "",
        points: str = "",
        mission: str = "",
    ) -> None:
        claim = Claim(
            "nobody" if winner == "nobody" else Side(winner) if winner else None,
            (lost, enemy_lost),
            (platoons, enemy_platoons),
            Foothold(objectives) if objectives else None,
            points,
        )
        await moves.score(ctx, await typed_mission(ctx, mission) if mission else None, claim)

    @command(
        _.slash("replace"),
        _.lazy("Hand your seat to somebody else. An organiser can replace either player"),
        Opt(_.slash("player"), _.lazy("Who leaves. Leave it out to fill an open seat")),
        Opt(_.slash("substitute"), _.lazy("Who takes the seat. Leave it out to open the seat to anyone")),
    )
    async def replace_player(
        self, ctx: Context, player: discord.User | None = None, substitute: discord.User | None = None
    ) -> None:
        await opening.change_player(ctx, player.id if player else None, opening.player_id(substitute))
