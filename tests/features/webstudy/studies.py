"""Short matches to study, and a study's page without a browser."""

from urllib.parse import urlsplit

import aiohttp

from tests.features.webboard.test_links import altered

BUTTON = "On the web board"
# The decisions of `play_short_match`, by their indexes.
BAD_PLAY, REPLY, BAD_DOUBLE, BAD_DROP = range(4)
BEST = [[8, 3], [6, 1]]
UNLISTED = [[[6, 3], [3, 1]], [[6, 3], [6, 1]], [[8, 3], [8, 1]], [[13, 3], [8, 1]]]
"""Plays of the opening 3-1 that are too weak to be among the stored options."""


async def play_short_match(club, first, second):
    """The first player plays 3-1 badly and doubles far too early, and the second drops."""
    await club.start_match(first, second, "5")
    await first.says("/move 6/3 24/23")
    for member, text in [(second, "/roll"), (second, "/move 24/13"), (first, "/double")]:
        await member.says(text)
    await second.says("/drop")
    await second.gives_up()


class Study:
    def __init__(self, link):
        self.link, self.address = link, link.partition("?")[0]
        self.key = urlsplit(link).path.rpartition("/")[2]

    @classmethod
    async def asked_by(cls, member, review=None):
        """Press the button under a review, which is that of match #1 unless it is given."""
        answer = await member.presses(review or await member.says("/review 1"), BUTTON)
        [link] = answer.buttons.values()
        return cls(link)

    def with_key(self, key):
        return Study(self.link.replace(self.key, key))

    def altered(self, at):
        return self.with_key(altered(self.key, at))

    async def ask(self, path, method="GET", **options):
        """Return the status and the body."""
        async with aiohttp.request(method, f"{self.address}/{path}", **options) as response:
            return response.status, await response.json()

    async def get(self, path, **query):
        status, data = await self.ask(path, params=query)
        assert status == 200, data
        return data

    async def tries(self, steps, index=0):
        return await self.ask(f"{index}/try", "POST", json={"steps": steps})

    async def refusal(self):
        """Return the status and words with which every route refuses this link."""
        answers = [await self.ask(path) for path in ("overview", "0", "0/steps")]
        answers.append(await self.tries(BEST))
        status, data = answers[0]
        assert answers == [(status, {"refused": data.get("refused")})] * 4
        return status, data["refused"]
