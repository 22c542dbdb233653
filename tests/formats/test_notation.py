import pytest

from chatbot.formats.notation import write_play
from chatbot.rules.movement import Step


def step(source, target, hits=False):
    return Step(source, target, source - target, hits)


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        ([step(6, 5), step(8, 5)], "8/5 6/5"),
        ([step(18, 13), step(24, 18)], "24/13"),
        ([step(24, 18, hits=True), step(18, 13)], "24/18*/13"),
        ([step(25, 22, hits=True), step(6, 0)], "bar/22* 6/off"),
        ([step(13, 10), step(10, 7), step(13, 10), step(10, 7, hits=True)], "13/7*(2)"),
        ([step(13, 10, hits=True), step(10, 7), step(13, 10)], "13/10* 13/7"),
        ([], ""),
    ],
)
def test_the_canonical_form(steps, text):
    assert write_play(steps) == text
