"""`/profile`."""

from statistics import mode
from typing import NamedTuple

from chatbot.db.database import Transaction
from chatbot.features.records import store
from chatbot.features.records.screens.profile import Profile, profile_screen
from chatbot.identity import CommunityId, Handle, Person, PlayerId
from chatbot.messages.screen import Reply
from chatbot.messages.terms import read_variant
from chatbot.messages.terms.refusals import BadTerms
from chatbot.people.store import clubs, players
from chatbot.ratings.store import ratings, standings
from chatbot.ratings.store.standings import Pool, Ranked
from chatbot.refusal import Refusal
from chatbot.routing import naming
from chatbot.routing.call import Call
from chatbot.rules.variants import BACKGAMMON, VARIANTS, Variant
from chatbot.tasks import in_thread

_CHART_POINTS = 200


class _Subject(NamedTuple):
    """Whose profile is asked for, and in which variant."""

    player: PlayerId | None
    name: str
    """What to call them if the asker may not see their record."""
    variant: Variant | None


async def profile(call: Call) -> Reply:
    """Show a player's profile in the variant that is named, or else in their most played."""
    async with call.manager.database.long_read() as tx:
        club = await clubs.find(tx, call.origin.place)
        found = await _load_profile(tx, call, club, await _read_subject(tx, call, club))
    return Reply(await in_thread(profile_screen, call.translator, found))


async def _read_subject(tx: Transaction, call: Call, club: CommunityId | None) -> _Subject:
    """Read a mention, or else a plain name. A word that names a variant is never a name."""
    words = f"{call.words} {call.options.get('variant', '')}".strip()
    # A command sent in reply to a board names the bot as its member, but means the sender.
    if call.member and not call.origin.replies_to:
        return await _mentioned(tx, call, call.member, read_variant(words))
    if name := call.options.get("name", "").strip():
        if subject := await _named(tx, call, club, name):
            return subject._replace(variant=read_variant(words))
        raise naming.unknown_member(name)
    try:
        variant = read_variant(words)
    except Refusal as refusal:
        if subject := await _named(tx, call, club, words):
            return subject
        if club and refusal.reason is BadTerms.UNKNOWN:
            raise naming.unknown_member(words) from None
        raise
    return await _mentioned(tx, call, call.origin.sender, variant)


async def _mentioned(
    tx: Transaction, call: Call, member: Person | Handle, variant: Variant | None
) -> _Subject:
    if isinstance(member, Person):
        return _Subject(await players.find(tx, member.account), member.name, variant)
    return _Subject(await players.find_by_handle(tx, call.platform, member), member.name, variant)


async def _named(
    tx: Transaction, call: Call, club: CommunityId | None, words: str
) -> _Subject | None:
    """Return the club's member or guest whom the words name. The other words give the variant."""
    roster = await naming.Roster.of_club(tx, call.manager, call.platform, club)
    found, rest = await naming.take_members(tx, call, naming.split_words(words), roster, 1)
    match found:
        case [Person() as person]:
            return await _mentioned(tx, call, person, read_variant(" ".join(rest)))
        case [int() as player] if player in roster.names:
            member = (await players.named(tx, call.platform, player))[player]
            if not member.is_forgotten:
                return _Subject(member.id, member.name, read_variant(" ".join(rest)))
    return None


async def _load_profile(
    tx: Transaction, call: Call, club: CommunityId | None, subject: _Subject
) -> Profile:
    """Load a member's profile, leaving out what the asker and their chat may not see."""
    player, asker = subject.player, await players.find(tx, call.origin.sender.account)
    career = await store.of_player(tx, player) if player else []
    communities = await clubs.communities_of(tx, club)
    local = [each for each in career if each.community in communities]
    rated_here = await _ratings_in(tx, club, player)
    has_met = local or rated_here or any(each.opponent == asker for each in career)
    if player != asker and not has_met:  # A handle must not be a way to look up a stranger.
        player, career = None, []
    played = [each.variant for each in career] or [*rated_here, BACKGAMMON.name]
    variant = subject.variant.name if subject.variant else mode(played)
    career = [each for each in career if each.variant == variant]

    here = rated_here.get(variant)
    everywhere = await standings.ranked(tx, Pool(None, variant), player)
    is_confidential = player == asker and call.origin.place.is_private
    if everywhere and not (everywhere.standing.is_listed or is_confidential):
        everywhere = None
    chart = await _chart(tx, here or everywhere)

    # The only opponent that a chat is shown is the asker, or one from its own club.
    opponents = [each.opponent for each in local if each.variant == variant and not each.level]
    rival = asker if asker != player else mode(opponents or [None])
    people = await players.named(tx, call.platform, player, rival)
    name = people[player].name if player else subject.name
    return Profile(name, variant, here, everywhere, chart, career, people.get(rival))


async def _ratings_in(
    tx: Transaction, club: CommunityId | None, player: PlayerId | None
) -> dict[str, Ranked]:
    """Return the player's ratings in the club's current season, by variant."""
    found = {}
    for variant in VARIANTS if club else ():
        pool = await ratings.current_pool(tx, club, variant)
        if ranked := await standings.ranked(tx, pool, player):
            found[variant] = ranked
    return found


async def _chart(tx: Transaction, ranked: Ranked | None) -> tuple[float, ...]:
    points = await standings.history(tx, ranked.standing, _CHART_POINTS) if ranked else []
    return tuple(points) if len(points) > 1 else ()
