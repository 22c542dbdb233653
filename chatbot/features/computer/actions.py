"""Starting a match against the computer."""

from chatbot.analysis.levels import ADAPTIVE, AnyLevel, AskedLevel, Level, PrLevel
from chatbot.engine.engines import Engines
from chatbot.features.coach import fair_play
from chatbot.features.computer import adaptive
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.match import admission, offers, starting
from chatbot.match.challenges import ChallengeRefused
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store import events, match_lists
from chatbot.match.store.records import Offer, Practice, Status
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import UNTIMED
from chatbot.rules.history import unusual_start
from chatbot.rules.match import Match
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair
from chatbot.rules.terms import Terms

_DEFAULT_LEVEL = Level.MEDIUM


class ComputerRefused(Reason):
    STARTED = N_("Your match #{match} against me has already begun. /board shows it.")


async def start(
    manager: SessionManager,
    engines: Engines,
    origin: Origin,
    rules: Ruleset,
    level: AskedLevel | None,
    *,
    position: Match | None = None,
    rematch_of: MatchId | None = None,
    is_press: bool = False,
) -> None:
    """Start a match against the computer. The default level is the one the player last played.

    `position` must be `playable`. A rematch begins from the same one as the match before it.
    """
    if rematch_of:
        async with manager.database.read() as tx:
            position = unusual_start(rules, await events.since(tx, rematch_of, up_to=2))
    if position and position.is_before_opening and not any(position.score):
        position = None  # It is the usual start.
    if position:
        await fair_play.require_open_to_play(manager, origin, position)
    if level is None:
        async with manager.database.long_read() as tx:
            player = await players.find(tx, origin.sender.account)
            level = (player and await match_lists.last_level(tx, player)) or _DEFAULT_LEVEL
    if level == ADAPTIVE or (isinstance(level, PrLevel) and level.is_adaptive):
        level = await adaptive.level_for(manager, origin.sender.account, rules.variant)
    engine = await engines.engine_for(level, rules.variant)
    async with manager.request(origin) as (change, actor):
        await admission.require_may_play(change, actor)
        for earlier in await match_lists.rematches(change.tx, rematch_of) if rematch_of else ():
            if earlier.status is Status.RUNNING and earlier.maker == actor.player:
                raise Refusal(ChallengeRefused.REMATCH_BEGUN)
        if is_press:
            await _require_not_just_started(change, actor, None if position else rules, level)
        seats = Pair[PlayerId | None](actor.player, await players.computer(change.tx, level))
        terms, spots = Terms(rules, UNTIMED, rated=False), Pair(Spot.of(actor), Spot.of(actor))
        details = {"level": level, "engine": engine, "rematch_of": rematch_of}
        has_tutor = (await players.preferences_of(change.tx, actor.player))[actor.player].tutor
        practice = Practice(has_tutor, position is not None) if has_tutor or position else None
        stored = await offers.post(
            change, Offer.COMPUTER, terms, seats, spots, practice=practice, **details
        )
        await starting.start_match(change, stored, actor, spots, position)


async def _require_not_just_started(
    change: Change, actor: Actor, rules: Ruleset | None, level: AnyLevel
) -> None:
    """Raise `Refusal` if a press would start a second match against the computer by accident.

    That is so if the player has just started one in this chat, or has one here with the same level
    and rules in which they have not acted. `rules` is None for a match from a position, which skips
    the second check.
    """
    here = await match_lists.of_player(
        change.tx, actor.player, [Status.RUNNING], actor.chat.address
    )
    for stored in here:
        is_new = not (stored.has_acted.first or stored.is_from_position)
        is_same = is_new and (stored.level, stored.terms.rules) == (level, rules)
        if is_same or (stored.level and change.now < stored.created_at + offers.DOUBLE_TAP):
            raise Refusal(ComputerRefused.STARTED, match=stored.id)
