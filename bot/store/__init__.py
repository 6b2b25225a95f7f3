"""The database: its tables, its writer and its migrations."""

from bot.store.database import Database
from bot.store.documents import Documents
from bot.store.games import Games, Results
from bot.store.leagues import Leagues
from bot.store.posts import Posts
from bot.store.preferences import Preferences
from bot.store.timers import Timers
from bot.store.usage import Quotas, Usage


class Store:
    def __init__(self, url: str, quotas: Quotas | None = None) -> None:
        self.database = Database(url)
        self.games = Games(self.database)
        self.results = Results(self.database)
        self.preferences = Preferences(self.database)
        self.timers = Timers(self.database)
        self.documents = Documents(self.database, self.timers)
        self.posts = Posts(self.database, self.timers)
        self.usage = Usage(self.database, quotas or Quotas())
        self.leagues = Leagues(self.database, self.timers)
