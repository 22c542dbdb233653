"""Each system's promises, for every size of field."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from chatbot.ranking.systems.brackets import Consolation, DoubleElimination, Knockout
from chatbot.ranking.systems.field import Field, How, Pairing
from chatbot.ranking.systems.round_robin import RoundRobin
from chatbot.ranking.systems.swiss import MOST_ROUNDS, Swiss
from chatbot.rules.seats import Pair

SIZES = range(2, 129)


def field_of(count, **options):
    return Field(tuple(range(1, count + 1)), **options)


def play_round(field, due, choose):
    def decided(pairing):
        present = [each for each in pairing.entrants if each and each not in field.absent]
        return pairing.decided(choose(present) if present else None, How.PLAYED)

    seated = [each for pairing in due for each in pairing.entrants if each]
    assert len(seated) == len(set(seated)), "nobody plays twice in a round"
    assert {pairing.round for pairing in due} == {field.round + 1}
    return replace(field, pairings=(*field.pairings, *map(decided, due)))


def played_out(system, field, choose=None, between=lambda field: field):
    choose = choose or random.Random(len(field.seeds)).choice
    while due := system.due(field):
        assert system.due(replace(field, pairings=(*field.pairings, *due))) == []
        field = between(play_round(field, due, choose))
    return field


def meetings(field):
    return [frozenset(each.entrants) for each in field.pairings if not each.is_bye]


def losses(field):
    return Counter(each.loser for each in field.pairings if each.loser)


def test_a_knockout_leaves_one_player_unbeaten():
    for count in SIZES:
        field = played_out(Knockout(), field_of(count))
        assert losses(field) == dict.fromkeys(set(field.seeds) - {Knockout().champion(field)}, 1)
        assert field.round == Knockout().round_count(field_of(count)) == (count - 1).bit_length()
        finals = [each for each in field.pairings if Knockout().is_final(field, each)]
        assert finals == [field.pairings[-1]]


@pytest.mark.long
def test_double_elimination_puts_a_player_out_at_the_second_loss():
    system, replayed_finals = DoubleElimination(), 0
    for count in SIZES:
        field = played_out(system, field_of(count))
        lost, champion = losses(field), system.champion(field)
        assert {lost[each] for each in field.seeds if each != champion} == {2}
        assert lost[champion] <= 1
        assert len(meetings(field)) == 2 * (count - 1) + lost[champion]
        finals = [each for each in field.pairings if system.is_final(field, each)]
        assert finals == list(field.pairings[-len(finals) :])
        assert all(champion in final.entrants for final in finals)
        assert field.round == system.round_count(field)
        replayed_finals += len(finals) - 1
    assert 30 < replayed_finals < 100


def test_nobody_meets_their_first_opponent_again_at_once_after_dropping_down():
    for count in (8, 16, 64):
        field = played_out(DoubleElimination(), field_of(count))
        early = meetings(replace(field, pairings=[p for p in field.pairings if p.round <= 3]))
        assert len(early) == len(set(early))


def test_a_consolation_gives_everybody_a_second_match():
    system = Consolation()
    for count in SIZES:
        field = played_out(system, field_of(count))
        played, lost = Counter(each for pair in meetings(field) for each in pair), losses(field)
        assert [each for each in field.seeds if not lost[each]] == [system.champion(field)]
        assert max(lost.values()) <= 2
        if count >= 4:
            assert min(played[each] for each in field.seeds) >= 2
            assert lost[system.second_winner(field)] == 1
        [final] = (each for each in field.pairings if system.is_final(field, each))
        assert final.winner == system.champion(field)


@pytest.mark.parametrize("system", [Knockout(), Consolation(), DoubleElimination()])
def test_a_bracket_ends_whoever_leaves_or_stays_away(system):
    for count in SIZES[::3]:
        choose = random.Random(count)

        def drop_one(field, choose=choose):
            return replace(field, absent=field.absent | {choose.choice(field.seeds)})

        field = played_out(
            system, field_of(count), lambda p, c=choose: c.choice([*p, *p, None]), drop_one
        )
        assert field.round == system.round_count(field)
        assert max(losses(field).values(), default=0) <= 2


def test_only_the_pairings_downstream_depend_on_a_result():
    field = played_out(Consolation(), field_of(8), min)
    reached = Consolation().dependents(field, field.pairings[0])
    assert [tuple(each.entrants) for each in reached] == [
        (1, 4),
        (8, 5),
        (1, 2),
        (5, 3),
        (6, 4),
        (3, 4),
    ]


@pytest.mark.parametrize("count", [*range(2, 20), 31, 32, 128])
def test_in_a_round_robin_everybody_meets_once(count):
    field = played_out(RoundRobin(), field_of(count))
    assert sorted(map(sorted, meetings(field))) == list(map(list, combinations(field.seeds, 2)))
    assert field.round == RoundRobin().round_count(field_of(count)) == count - 1 + count % 2


def test_in_mid_season_a_loss_ranks_below_no_match():
    field = field_of(3, pairings=(Pairing(1, 0, Pair(1, 2)).decided(2, How.PLAYED),))
    assert [place.entrant for place in RoundRobin().table(field)] == [2, 3, 1]


@pytest.mark.parametrize("count", range(3, 14))
def test_a_latecomer_to_a_round_robin_still_meets_everybody(count):
    def join_after_two_rounds(field):
        return replace(field, seeds=(*field.seeds, 99)) if field.round == 2 else field

    field = played_out(RoundRobin(), field_of(count), between=join_after_two_rounds)
    assert sorted(map(sorted, meetings(field))) == list(map(list, combinations(field.seeds, 2)))
    assert field.round <= count + 5


def assert_swiss_promises(field):
    assert len(meetings(field)) == len(set(meetings(field)))
    byes = [each for each in field.pairings if each.is_bye]
    assert len(byes) == len({each.winner for each in byes})
    assert all(each.winner for each in byes)


@pytest.mark.long
def test_a_swiss_has_no_rematch_and_at_most_one_bye_each():
    for count in SIZES:
        field = played_out(Swiss(), field_of(count))
        assert_swiss_promises(field)
        assert field.round == (count - 1).bit_length()
        assert {place.wins + place.losses for place in Swiss().table(field)} == {field.round}


@pytest.mark.parametrize("count", [*range(2, 19), 25, 32, 128])
def test_a_swiss_plays_as_many_rounds_as_its_field_allows(count):
    allowed = min(count - 1 + count % 2, MOST_ROUNDS)
    for asked in {999, max(allowed - 1, 1), count // 2 + 1} if count < 30 else {999}:
        field = played_out(Swiss(), field_of(count, rounds=asked), random.Random(asked).choice)
        assert field.round == min(asked, allowed)
        assert_swiss_promises(field)


def all_rounds(players):
    if not players:
        yield []
    for other in players[1:]:
        rest = [each for each in players[1:] if each != other]
        yield from ([(players[0], other), *more] for more in all_rounds(rest))


@pytest.mark.parametrize("count", range(4, 11))
@pytest.mark.parametrize("seed", range(4))
def test_no_other_pairing_has_a_lower_bye_or_closer_scores(count, seed):
    field, choose = field_of(count, rounds=(count + 1) // 2), random.Random(seed).choice
    while due := Swiss().due(field):
        wins = Counter(each.winner for each in field.pairings)
        met = {frozenset(each.entrants) for each in field.pairings}

        def cost(pairs, wins=wins):
            bye = sum(wins[one] for one, other in pairs if other is None)
            return bye, sum((wins[one] - wins[other]) ** 2 for one, other in pairs if other)

        possible = all_rounds([*field.seeds, *[None] * (count % 2)])
        best = min(cost(pairs) for pairs in possible if met.isdisjoint(map(frozenset, pairs)))
        assert cost([each.entrants for each in due]) == best
        field = play_round(field, due, choose)


def test_the_first_swiss_round_sets_the_top_half_against_the_bottom_half():
    first = [tuple(each.entrants) for each in Swiss().due(field_of(9))]
    assert first == [(1, 5), (2, 6), (3, 7), (4, 8), (9, None)]


def test_a_swiss_keeps_its_promises_with_latecomers_and_dropouts():
    for count in SIZES[:40]:
        choose = random.Random(count)

        def come_and_go(field, choose=choose):
            late = (1000 + field.round,) * (choose.random() < 0.4)
            return replace(
                field, seeds=field.seeds + late, absent=field.absent | {choose.choice(field.seeds)}
            )

        field = played_out(Swiss(), field_of(count, rounds=6), between=come_and_go)
        assert_swiss_promises(field)
        assert field.round == 6 or count < 18


def test_buchholz_breaks_a_tie_and_a_bye_scores_a_win():
    results = [
        (1, 1, 3, 3),
        (1, 2, 4, 2),
        (1, 5, None, 5),
        (2, 3, 2, 3),
        (2, 5, 1, 1),
        (2, 4, None, 4),
    ]
    pairings = (
        Pairing(number, slot, Pair(one, other)).decided(winner, How.PLAYED)
        for slot, (number, one, other, winner) in enumerate(results)
    )
    field = field_of(5, pairings=tuple(pairings))
    assert Swiss().table(field) == [
        (3, 2, 0, 2),
        (1, 1, 1, 3),
        (2, 1, 1, 3),
        (4, 1, 1, 1),
        (5, 1, 1, 1),
    ]
    assert Swiss().champion(replace(field, absent=frozenset({3}))) == 1


def test_a_leaver_cannot_win_a_round_robin():
    field = replace(played_out(RoundRobin(), field_of(4), min), absent=frozenset({1}))
    assert [place.entrant for place in RoundRobin().table(field)] == [2, 3, 4, 1]
    assert RoundRobin().champion(field) == 2
