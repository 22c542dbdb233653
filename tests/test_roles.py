import pytest

from chatbot.roles import UNSHARDED, Job, Shard, read_roles


def test_roles_are_read_as_people_type_them():
    assert read_roles(" Discord:1/2, sweeper  ENGINE,") == {
        Job.DISCORD: Shard(1, 2),
        Job.SWEEPER: UNSHARDED,
        Job.ENGINE: UNSHARDED,
    }


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "not a role"),
        ("slack", "'slack' is not a role"),
        ("telegram:0/2", "Only discord and engine"),
        ("discord:2/2", "not a shard"),
        ("discord:0/0", "not a shard"),
        ("discord:0/2,discord:1/2", "one shard of discord"),
    ],
)
def test_a_slip_is_named(text, why):
    with pytest.raises(ValueError, match=why):
        read_roles(text)
