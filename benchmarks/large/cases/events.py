"""A league of 500 in divisions of 20, tournaments of 128, and a ladder with a year's challenges."""

from benchmarks.large.cases.playing import count_as_played
from benchmarks.large.stage import Case, after_sql, presses, says, unreported
from chatbot.features.tournaments.event import MOST_ENTRANTS
from chatbot.rules.clock import DAY, MINUTE


def _members(first: int, count: int) -> str:
    return " ".join(f"Member{number}" for number in range(first, first + count))


def _wake(event: str, name: str, *statements: str) -> Case:
    """Run the event's wake-up, after statements in which `:event` is its number."""
    number = f"(SELECT max(id) FROM tournaments WHERE name = '{event}')"
    kind = "iif(stage = 'signup', stage, iif(format IN ('league', 'ladder'), format, 'tournament'))"
    due = f"REPLACE INTO wakeups SELECT {kind}, id, :now FROM tournaments WHERE id = :event"
    return after_sql(name, *(each.replace(":event", number) for each in (*statements, due)))


def _plan(**times: float) -> str:
    """Return a statement that sets times in the event's plan, each so long after now."""
    pairs = ", ".join(f"'$.{name}', :now + {seconds}" for name, seconds in times.items())
    return f"UPDATE tournaments SET plan = json_set(plan, {pairs}) WHERE id = :event"


def _views(command: str, event: str) -> list[Case]:
    actions = "standings", "pairings", "log", "export"
    return [says("Ada", f"{command} {action} {event}") for action in actions]


def _directing(command: str, event: str) -> list[Case]:
    actions = "extend 1d", "pause", "resume"
    return [says("Mod", f"{command} {action} {event}") for action in actions]


_GUESTS = " ".join(f"guest:Visitor{number}" for number in range(MOST_ENTRANTS))
_NEW_LEAGUE = [
    says("Member1500", "/league join Spring"),
    says("Mod", f"/league seed Spring {_members(4, MOST_ENTRANTS)}", "128 players"),
    says("Mod", "/league start Spring"),
    says("Mod", "/league replace Spring Member9 Member1501", "with 19 fixtures"),
    says("Mod", f"/league remove Spring {_members(10, MOST_ENTRANTS)}", "128 players"),
    says("Mod", f"/league add Spring {_members(10, MOST_ENTRANTS)}", "128 who had left"),
    says("Mod", "/league end Spring"),
    says("Mod", "/league next Spring"),
    unreported(says("Mod", "/league start #{event}")),
    _wake("Spring", "A league's reminder", _plan(deadline=DAY / 2, reminded_at=-DAY, seen_at=0)),
    _wake("Spring", "A league's deadline", _plan(deadline=0, seen_at=-MINUTE)),
    says("Mod", '/league create "Autumn"'),
    says("Mod", "/league cancel Autumn"),
]
_LEAGUE = [
    *_views("/league", "Winter"),
    says("Ada", "/league list"),
    says("Ben", "/league play Winter Ada"),
    presses("Ada", "accept:{match}", "Accept a fixture"),
    Case("", count_as_played),
    unreported(says("Ben", "/stop #{match}")),
    presses("Ben", "concede", "A fixture's result"),
    says("Mod", "/league replay Winter Ada Ben"),
    says("Mod", "/league result Winter Ada Ben"),
    says("Mod", "/result Member4 Member5 5-3 #{winter}", "a fixture"),
    says("Mod", "/admin void {match}", "a fixture"),
    *_directing("/league", "Winter"),
    says("Member300", "/league leave Winter"),
    presses("Member300", "league:.*leave", "Leave a league"),
]
_SWISS = [
    says("Member1500", "/tournament join Sprint"),
    says("Mod", "/tournament start Sprint in 20 minutes"),
    says("Ada", "/tournament checkin Sprint"),
    says("Mod", "/tournament start Sprint", "a Swiss of 128"),
    *_views("/tournament", "Sprint"),
    *_directing("/tournament", "Sprint"),
    says("Mod", "/tournament result Sprint Ada"),
    says("Mod", "/tournament replay Sprint Ada"),
    says("Mod", "/tournament replace Sprint Member9 Member1501"),
    says("Member10", "/tournament leave Sprint"),
    says("Mod", f"/tournament remove Sprint {_members(10, 100)}", "100 players"),
    says("Mod", "/tournament cancel Sprint"),
    says("Ada", "/tournament list"),
]
_TOURNAMENTS = [
    _wake("Marathon", "Round 30 of a Swiss of 128"),
    unreported(says("Mod", "/tournament cancel Marathon")),
    _wake("Everybody", "Round 127 of a round robin of 128"),
    *_views("/tournament", "Everybody"),
    says("Mod", "/tournament result Everybody Ada"),
    says("Mod", "/tournament cancel Everybody"),
    says("Mod", "/tournament start Cup", "double elimination"),
    says("Mod", f"/tournament add Cup {_members(1000, 63)}", "63 latecomers"),
    says("Ada", "/tournament standings Cup"),
    says("Mod", "/tournament result Cup Ada"),
    says("Mod", "/tournament cancel Cup"),
    says("Mod", '/tournament create swiss otb "Pub"'),
    says("Mod", f"/tournament add Pub {_GUESTS}", "128 guests"),
    says("Mod", "/tournament seed Pub Visitor9"),
    says("Mod", "/tournament start Pub", "over the board"),
]
_LADDER = [
    says("Member1500", "/ladder join"),
    *_views("/ladder", "Rungs"),
    says("Ada", "/ladder list"),
    says("Ben", "/ladder challenge Ada"),
    says("Ada", "/ladder play"),
    Case("", count_as_played),
    unreported(says("Ada", "/stop #{match}")),
    presses("Ada", "concede", "A ladder's result"),
    says("Mod", "/ladder replay Ada Ben"),
    says("Mod", "/ladder result Ada Ben"),
    says("Mod", "/ladder seed Member20 Member21"),
    says("Mod", "/ladder replace Member9 Member1501"),
    says("Mod", "/ladder remove Member10"),
    says("Mod", "/ladder add Member1502"),
    says("Member11", "/ladder leave"),
    *_directing("/ladder", "Rungs"),
    _wake(
        "Rungs",
        "40 challenges lapse, and the idle slide",
        "UPDATE ladder_challenges SET due_at = :now WHERE NOT is_settled",
        "UPDATE entrants SET active_at = 0 WHERE tournament_id = :event AND id % 2",
        _plan(deadline=0),
    ),
    says("Mod", '/ladder create "Steps"'),
    says("Mod", "/ladder end Steps"),
    unreported(says("Mod", '/ladder create "Stairs"')),
    says("Mod", "/ladder cancel Stairs"),
]
SCENES = _NEW_LEAGUE, _LEAGUE, _SWISS, _TOURNAMENTS, _LADDER
