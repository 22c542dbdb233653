"""What must hold in the database at any moment, whatever has been played or has failed."""

_RESULTS = "ledger JOIN matches ON matches.id = ledger.match_id AND ledger.kind = 'result'"
_PAIRINGS = "pairings JOIN matches ON matches.id = pairings.match_id"
_VIOLATIONS = {
    "a rating is 1500 plus its ledger": """SELECT id FROM ratings WHERE 1e-6 < abs(points - 1500
        - (SELECT coalesce(sum(change), 0) FROM ledger WHERE rating_id = ratings.id))""",
    "a result is rated once for each seat in a pool": """SELECT match_id
        FROM ledger JOIN ratings ON ratings.id = rating_id WHERE kind = 'result'
        GROUP BY match_id, pool_id HAVING count(*) <> 2 OR sum(seat) <> 1""",
    "only a result is rated, and its winner gains": f"""SELECT matches.id FROM {_RESULTS}
        WHERE status NOT IN ('finished', 'recorded') OR (change > 0) <> (seat = winner)""",
    "no match against the computer is rated": f"""SELECT matches.id FROM {_RESULTS}
        WHERE level IS NOT NULL OR practice IS NOT NULL""",
    "a result from over the board is not rated globally": f"""SELECT matches.id FROM {_RESULTS}
        JOIN ratings ON ratings.id = rating_id JOIN pools ON pools.id = pool_id
        WHERE status = 'recorded' AND pools.community_id IS NULL""",
    "a match has all its events": """SELECT id FROM matches
        WHERE event_count <> (SELECT count(*) FROM events WHERE match_id = matches.id)""",
    "a pairing is decided when its match has ended": f"""SELECT matches.id FROM {_PAIRINGS}
        WHERE decided = (status IN ('offered', 'running'))""",
    "a pairing goes to the winner of its match": f"""SELECT matches.id FROM {_PAIRINGS}
        JOIN seats ON seats.match_id = matches.id AND seat = matches.winner
        LEFT JOIN entrants ON entrants.id = pairings.winner_id
        WHERE entrants.id IS NULL OR entrants.player_id <> seats.player_id""",
    "nobody has entered an event twice": """SELECT player_id FROM entrants
        GROUP BY tournament_id, player_id HAVING count(*) > 1""",
    "a forgotten player has no account": """SELECT id FROM players
        JOIN accounts ON player_id = id WHERE name = ''""",
}
_FINAL = {
    "match": """SELECT id, status, winner, event_count FROM matches
        WHERE status NOT IN ('offered', 'running', 'recorded')""",
    "result that can be voided": "SELECT id FROM matches WHERE status = 'recorded'",
    "ledger row": "SELECT id, match_id, seat, kind, change FROM ledger",
    "pairing": """SELECT tournament_id, round, slot, winner_id, match_id, how FROM pairings
        WHERE decided""",
    "daily answer": "SELECT puzzle_id, player_id, place FROM daily_answers",
}


def check(sql, earlier=frozenset()):
    """Check the database, and return its rows that must never change. Give those the next time."""
    for rule, query in _VIOLATIONS.items():
        assert not (rows := sql(query)), f"Not true of {rows[:5]}: {rule}"
    final = {(kind, *row) for kind, query in _FINAL.items() for row in sql(query)}
    assert earlier <= final, f"These were final, and have changed: {list(earlier - final)[:5]}"
    if sql.location.is_sqlite:  # PostgreSQL enforces its foreign keys for every connection.
        assert sql("PRAGMA foreign_key_check") == []
    return final
