"""Handing a game over with a note or a photo. The latest photo is kept beside the game, and not in its state."""

from dataclasses import replace

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.game import Actor, Game, Step
from bot.play.kinds import FREE, KINDS
from bot.play.seating import require_player
from bot.store import Store
from bot.store.records import Secret

_ = Domain("record")


def _key(number: int) -> str:
    """Two take turns, so that an undo still finds the one before."""
    return f"photo.{number % 2}"


def is_photo(key: str) -> bool:
    return key in (_key(0), _key(1))


def _name(number: int) -> str:
    return f"table-{number}.jpg"


def photos_passed(game: Game) -> int:
    return int(getattr(game.state, "photos", 0))


def pass_step(game: Game, actor: Actor, note: str = "", photo: bytes | None = None) -> Step[None]:
    if game.kind == FREE:
        raise Refusal(_.lazy("No game is running here. Start one with `/game new` or `/mission setup`."))
    require_player(game, actor)
    if (passed := KINDS[game.kind].passed(game.state, actor.user_id, note)) is None:
        raise Refusal(_.lazy("This game has nobody to pass to. `/game status` shows its next step."))
    step = replace(passed, data={**passed.data, "note": note, "photo": bool(photo)})
    if not photo:
        return step
    number = photos_passed(game) + 1
    kept = Secret(_key(number), actor.user_id, _name(number), photo)
    return replace(step, state=replace(step.state, photos=number), secrets=[kept])


async def latest_photo(store: Store, game: Game) -> bytes:
    number = photos_passed(game)
    if not ((kept := await store.games.secret(game.id, _key(number))) and kept.name == _name(number)):
        raise Refusal(_.lazy("I no longer hold that photo. Look for it above, or ask for a new one."))
    return kept.data
