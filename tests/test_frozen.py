import dataclasses
from functools import cached_property

import pytest

from chatbot.frozen import replace


@dataclasses.dataclass(frozen=True)
class Throw:
    high: int
    low: int = 1

    @cached_property
    def pips(self):
        return self.high + self.low


def test_a_copy_equals_the_standard_librarys_and_is_frozen():
    copy = replace(original := Throw(6), low=5)
    assert {copy} == {dataclasses.replace(original, low=5)}
    assert original == Throw(6, 1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        copy.low = 2


def test_a_copy_works_out_its_cached_properties_again():
    original = Throw(6)
    assert original.pips == 7
    assert replace(original, low=5).pips == 11


@pytest.mark.parametrize("name", ["middle", "pips"])
def test_a_name_that_is_no_field_is_refused(name):
    original = Throw(6)
    assert original.pips == 7
    with pytest.raises(TypeError, match=name):
        replace(original, **{name: 3})
