"""The cards of the battle report and of a replay."""

from bot.i18n import Domain
from bot.markup import clip, plain
from bot.play.report import Report
from bot.present.card import Button, Card, OnPhoto, Picture, Tone
from bot.present.report import Summary, account, summary
from bot.present.report_buttons import has_replay, replay_button
from bot.present.report_picture import drawn, legible

_ = Domain("report")

_ALT, _ROOM = 1024, 3300


def _account_text(report: Report) -> str:
    for most in (4, 2, 1):
        text = "\n".join(f"**{heading}** · {plain(line)}" for heading, line in account(report, most))
        if len(text) <= _ROOM:
            break
    return clip(text, _ROOM)


def _picture(report: Report, said: Summary) -> Picture:
    position = report.reporter.picture(report.game.state)

    def draw(photo: bytes | None = None) -> bytes:
        ground = None
        if position:
            ground = position.on_photo.draw(photo) if photo and position.on_photo else position.draw()
        return drawn(report, summary(report, legible), ground)

    on_photo = OnPhoto(position.on_photo.key, draw) if position and position.on_photo else None
    alt = " ".join(
        [f"{said.title}.", *(line.rstrip(".") + "." for line in said.lines()), position.alt if position else ""]
    )
    return Picture("battle-report.jpg", clip(alt.strip(), _ALT), draw, on_photo)


def report_card(report: Report) -> Card:
    said, game = summary(report), report.game
    verdict = f"**{plain(said.verdict)}**"
    buttons = [*[replay_button(game.id)] * has_replay(game), Button(_("Luck"), "game.luck", (game.id,))]
    return Card(
        f"📰 {plain(said.title)}",
        "\n\n".join(filter(None, [verdict, _account_text(report)])),
        Tone.GOOD if game.result else Tone.NEUTRAL,
        author=said.kicker,
        footer=_("Imported: its earlier entries come from a file.") if game.origin != game.id else "",
        picture=_picture(report, said),
        rows=[[*buttons, Button(_("Log"), "game.log.from", (game.id, 1))]],
    )


def replay_card(film: bytes, alt: str) -> Card:
    return Card("🎞️ " + _("Replay"), picture=Picture("replay.gif", alt, lambda: film))
