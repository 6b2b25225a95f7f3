"""`/solo cards`: the list in use, and the outcome of an import."""

from collections.abc import Callable, Sequence

from bot.games.tactics.play.card_lists import Imported
from bot.games.tactics.present.advisor_cards import shown
from bot.games.tactics.rules.cards import BANNED, BANNED_TERRAIN, GameCard, Role, Side, Type
from bot.games.tactics.rules.names import EFFECTS, ROLES, SIDES, TYPES
from bot.i18n import Domain, Listed
from bot.present.card import Button, Card, Field, File, Form, Input, Tone

_ = Domain("solo")


def _sides(cards: Sequence[GameCard]) -> list[Field]:
    def tally(side: Side) -> str:
        counts = {kind: sum(card.copies for card in cards if card.type is kind and card.serves(side)) for kind in Type}
        return "\n".join(f"{TYPES[kind]}: {count}" for kind, count in counts.items() if count) or _("No cards.")

    return [Field(str(SIDES[side]), tally(side), inline=True) for side in Side]


def _some(cards: Sequence[GameCard], name: Callable[[GameCard], str] = shown) -> Listed:
    more = [_("{count} more", count=len(cards) - 6)] if len(cards) > 6 else []
    return Listed([*map(name, cards[:6]), *more])


def _as_read(card: GameCard) -> str:
    return f"{shown(card)} ({EFFECTS[card.effect] if card.role is Role.SUPPORT and card.effect else ROLES[card.role]})"


def list_card(cards: Sequence[GameCard], own: bool, files: Sequence[File]) -> Card:
    lines = [
        _("To play with your own cards, edit either file, a row for each card, and import it."),
        _("A row needs a name, a cost and a role. Equipment is not shuffled in: the AI buys it as a unit deploys."),
    ]
    back = [Button(_("Go back to the starter set"), "solo.cards-drop", style="danger")] if own else []
    return Card(
        "🃏 " + (_("Your card list") if own else _("The starter set")),
        "\n".join(lines),
        fields=_sides(cards),
        footer="" if own else _("These generic cards are ours, not the publisher's."),
        files=files,
        rows=[[Button(_("Import a file"), "solo.cards-ask", style="primary"), *back]],
    )


def imported_card(imported: Imported) -> Card:
    cards = imported.cards
    lines = [_("Your next `/solo new` uses this list. Games under way keep their cards."), *imported.sheet.notes()]
    if imported.borrowed:
        some = _some(imported.borrowed)
        lines.append(
            "⚠️ " + _("Empty cells took the values of our starter card of the same role in: {cards}.", cards=some)
        )
    if imported.inferred:
        lines.append(_("I worked out the role or effect of {cards}.", cards=_some(imported.inferred, _as_read)))
    if blank := [card for card in cards if card.role is Role.SUPPORT and not card.effect]:
        lines.append(
            _(
                "Support with no effect given: {cards}. On your table you apply the card's text; "
                "on a board in chat it does nothing.",
                cards=_some(blank),
            )
        )
    if banned := [card for card in cards if card.role in BANNED | BANNED_TERRAIN]:
        lines.append(_("The AI never uses: {cards}.", cards=_some(banned)))
    title = _.ngettext("Imported {n} card", "Imported {n} different cards", len(cards))
    return Card(f"✅ {title}", "\n".join(lines), Tone.GOOD, _sides(cards))


def dropped_card(files: Sequence[File]) -> Card:
    text = _("New games use our generic cards. Here is your list, in case you want it back.")
    return Card("🃏 " + _("Back to the starter set"), text, files=files)


def upload_form() -> Form:
    upload = Input("file", _("Your card list"), "file", description=_("CSV or xlsx, up to 1 MB and 500 cards."))
    return Form(_("Import a file"), "solo.cards-import", [upload])
