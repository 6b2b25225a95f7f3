"""How to play, with this battle's own numbers, and the controls that change them."""

from bot.games.tactics.present.simulator.cards import back
from bot.games.tactics.present.simulator.view import legend_picture
from bot.games.tactics.present.simulator.words import SETTING_NAMES, footnote
from bot.games.tactics.present.working import goal_text
from bot.games.tactics.rules.setup import Setup
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.board import BEFORE_THE_BID, SETTINGS, Settings, starting_settings
from bot.i18n import Domain
from bot.present.card import Card, Field, Form, Input, Menu, Option, Row, Tone

_ = Domain("board")


def _sections(rules: Settings) -> list[Field]:
    turn = _(
        "Spend AP on cards, and move and fire with each unit once, in any order. Moving and firing are free. "
        "A unit deploys on your line (row 6) and can fire at once, but not move. A unit that fires cannot move after."
    )
    shots = _(
        "Count squares along rows and columns, never diagonally. A shot needs penetration at least equal to the "
        "target's defence. A d10 that reaches the to-hit number deals the damage; one that reaches the kill number "
        "destroys the unit. Cover raises both by {cover}. An HQ has {life} life and is never killed outright.",
        cover=rules.cover,
        life=rules.hq_life,
    )
    income = _(
        "Each turn you get {income} AP (the AI {ai}), plus {command} per Command Group and {row} per row in an "
        "unbroken chain of your units from your line. An empty row behind a unit breaks your supply line.",
        income=rules.income,
        ai=rules.ai_income,
        command=rules.command_income,
        row=rules.row_income,
    )
    transports = _(
        "Deploy or move infantry or a gun on to a transport to load it. From the next turn it can get off on to "
        "an adjacent square and fire."
    )
    picture = _(
        "Squares are yours and hexagons the AI's. White dots are life and red crosses wounds; ＋ is equipment and ⏸ "
        "pinned. A solid arrow is a move, a dashed one a shot, and ▼ a new unit. "
        "To mirror a real table, use `/solo correct`."
    )
    return [
        Field(_("Your turn"), turn),
        Field(_("Moving and firing"), shots),
        Field(_("AP and supply"), income),
        Field(_("Transports"), transports),
        Field(_("The picture"), picture),
    ]


def guide_card(battle: Battle | None, user: int, notice: str = "") -> Card:
    rules = battle.board.rules if battle else starting_settings(Setup().purse)
    rows: list[Row] = []
    if battle and user == battle.user and not battle.winner:
        options = [
            Option(f"{text}: {getattr(rules, name)}", name)
            for name, text in SETTING_NAMES.items()
            if battle.phase is Phase.BID or name not in BEFORE_THE_BID
        ]
        rows = [Menu(_("Change a number of this battle…"), "board.setting", options), back(battle, user)]
    aim = _(
        "Destroy the AI's HQ (★) before it destroys yours. Cards: {hand} to start, then {draw} a turn.",
        hand=rules.hand,
        draw=rules.draw,
    )
    if rules.reserve:
        aim += " " + _.ngettext(
            "If you then hold no fighting unit, you draw one: from your deck, or else from your losses.",
            "You then draw fighting units until you hold {n}: from your deck, or else from your losses.",
            rules.reserve,
        )
    if battle and battle.board.objective:
        aim = (
            f"⚑ {goal_text(battle.scenario, battle.board.objective)} "
            + _("Unarmed transports and recon vehicles cannot hold ground.")
            + f"\n{aim}"
        )
    if battle is None or battle.board.final_rules:
        aim += " " + _("Each HQ is behind its line, one square from both middle squares.")
    return Card(
        "📖 " + _("How to play"),
        aim,
        Tone.INFO,
        _sections(rules),
        footer=footnote(),
        in_full=True,
        picture=legend_picture(),
        rows=rows,
        content=notice,
    )


def setting_form(rules: Settings, name: str) -> Form:
    least, most = SETTINGS[name]
    field = Input(
        "value",
        _("New value"),
        value=str(getattr(rules, name)),
        description=_("{setting}, from {least} to {most}", setting=SETTING_NAMES[name], least=least, most=most),
        max_length=3,
    )
    return Form(_("Change a setting"), "board.set", [field], (name,))
