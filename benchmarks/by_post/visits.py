"""Two people who each do all that they can, and then wait."""

from collections.abc import Awaitable, Callable

from bot.demo.chat import Chat
from bot.demo.transcript import Seen
from bot.play.game import Game

PLAYERS = ("ana", "ben")


class Post:
    def __init__(self, chat: Chat) -> None:
        self.chat = chat
        self.hand_overs = 0
        self.unpinged = 0
        """Hand-overs of which the next player was not notified. One to an open seat has nobody to notify."""
        self._pinged: set[str] = set()

    async def say(self, *lines: str) -> list[Seen]:
        for line in lines:
            said = await self.chat.enter(line)
            self._pinged |= {name for each in said for name in each.pings}
        return said

    async def game(self) -> Game:
        game = await self.chat.club.bot.play.channels.current(self.chat.channel.id)
        assert game is not None
        return game

    async def seat(self) -> int:
        """That of whoever is visiting."""
        return (await self.game()).seats.index(self.chat.actor.id)

    async def hand_over(self) -> None:
        self.chat.user = PLAYERS[self.chat.user == PLAYERS[0]]
        self.hand_overs += 1
        self.unpinged += self.chat.user not in self._pinged and self.chat.actor.id in (await self.game()).players
        self._pinged.clear()

    async def play(self, act: Callable[["Post"], Awaitable[bool]], done: Callable[[Game], bool]) -> None:
        """`act` does one thing as the visitor, and says if there was anything to do."""
        while not done(game := await self.game()):
            if await act(self):
                continue
            assert self.chat.actor.id not in game.awaited, "the script is stuck"
            await self.hand_over()
