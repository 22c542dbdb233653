"""Every combination of rules, with the clocks that are hardest to write."""

from itertools import combinations, product

from chatbot.messages.terms import CLOCKS, read_terms

_CLOCKS = (*CLOCKS, "5s", "90s", "1h", "1d", "5d", "3661s", "10s+8m", "604799s+604799s")


def every_ruleset(lengths):
    for length in lengths:
        cube = "nocap jacoby beavers" if length == "session" else "nocap nocrawford holland"
        games = {"bg": cube, "nack": cube, "tavla": "nohitandrun"}
        for game, options in (games | {"narde": "nokoks lastroll passblock"}).items():
            for count in range(4):
                for chosen in combinations(options.split(), count):
                    if not {"nocrawford", "holland"} <= set(chosen):
                        yield f"{game} {length} {' '.join(chosen)}"


def many_terms():
    rulesets = every_ruleset(lengths=("session", 1, 3, 25))
    for rules, clock, rating in product(rulesets, _CLOCKS, ("", "unrated")):
        if not ("session" in rules and clock == "tournament"):
            yield read_terms(f"{rules} {clock} {rating}", {})
