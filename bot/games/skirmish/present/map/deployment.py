"""The question of where a squad deploys."""

from bot.i18n import Domain
from bot.present.card import Button, Card, Tone
from bot.tabletop.present.cards import NO_PLAN
from bot.tabletop.rules.grid import COMPASS

_ = Domain("squads")


def edge_question(side: int) -> Card:
    edges = [Button(str(COMPASS[key].name), "squad.deploy_at", (side, key), emoji=COMPASS[key].arrow) for key in "NSWE"]
    return Card(
        "🪖 " + _("Deploy along which edge?"),
        _("`/squad deploy at:F2` gathers the squad round a point. `/map place` then adjusts a unit, with no dice."),
        Tone.INFO,
        rows=[edges, [Button(_("Unit by unit"), "map.form", (NO_PLAN, 1), emoji="📝")]],
    )
