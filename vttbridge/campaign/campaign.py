"""Making, finding and ruling campaigns."""

from dataclasses import dataclass
from functools import lru_cache

from vttbridge.campaign.house_rules import read_rules, write_rules
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import fold, hint, listed
from vttbridge.store.records import State
from vttbridge.store.store import Store
from vttbridge.store.tokens import add_token

LONGEST_NAME = 80


@dataclass(frozen=True)
class Campaign:
    store: Store
    id: int

    def state(self) -> State:
        return self.store.state(self.id)

    def rules(self, number: int) -> RuleSet:
        """One of the rule sets that it has had. `State.rule_set` is the one in force."""
        return _rules(self, number)

    def use_rules(self, rules: RuleSet) -> None:
        with self.store.write(self.id) as ledger:
            ledger.use_rules(write_rules(rules))
            ledger.commit()


@dataclass(frozen=True)
class Founding:
    campaign: Campaign
    dm_token: str
    player_token: str


def tidy_name(name: str, of: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refusal("bad_name", f"A {of}'s name is 1 to {LONGEST_NAME} ordinary characters.")
    return name


def found_campaign(store: Store, name: str, rules: RuleSet) -> Founding:
    name = tidy_name(name, "campaign")
    if fold(name) in map(fold, store.campaigns()):
        raise Refusal("name_taken", f'There is already a campaign called "{name}". Choose another name.')
    with store.connect() as connection:
        campaign = store.add_campaign(connection, name, write_rules(rules))
        dm = add_token(connection, campaign, "DM", "dm")
        players = add_token(connection, campaign, "players", "player")
        connection.commit()
    return Founding(Campaign(store, campaign), dm, players)


def choose_campaign(store: Store, name: str | None) -> Campaign:
    """The one that is named, or the only one."""
    known = store.campaigns()
    if not known:
        raise Refusal("no_campaign", "There is no campaign yet. Make one with: vttbridge init NAME")
    fitting = [campaign for title, campaign in known.items() if name is None or fold(title) == fold(name)]
    if len(fitting) == 1:
        return Campaign(store, fitting[0])
    if name is None:
        raise Refusal("no_campaign", f"Say which campaign with --campaign: {listed(known, 'or')}.")
    raise Refusal("no_campaign", f'There is no campaign called "{name}". {hint(name, known)}')


@lru_cache(maxsize=256)
def _rules(campaign: Campaign, number: int) -> RuleSet:
    return _parsed(campaign.store.rule_set(campaign.id, number))


_parsed = lru_cache(maxsize=64)(read_rules)
