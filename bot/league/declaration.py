"""Leagues, as the shared code sees them: not a kind of game, but something that is stored about users and servers."""

from bot.league.play.personal import LeagueKeeper
from bot.play.declarations import Declaration

DECLARATION = Declaration(kinds={}, log_lines={}, keepers={"leagues": LeagueKeeper()})
