"""`.zip` files of matches: what is taken from them, and their limits."""

import gzip
import io
import random
import struct
import tracemalloc
import zipfile

import pytest

from chatbot.api import Refusal, UnreadableFile, read_match
from chatbot.formats import archives
from chatbot.formats.archives import BadArchive, check_upload_size, is_archive, read_archive
from chatbot.formats.matchfiles import MAX_FILE_BYTES
from chatbot.formats.matchfiles.record import BadFile

TEXT = b"5 point match\n" * 20
DIRECTORY_ENTRY, DIRECTORY_END = b"PK\x01\x02", b"PK\x05\x06"
FLAGS, METHOD, CHECKSUM, SIZE = (8, "<H"), (10, "<H"), (16, "<I"), (24, "<I")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def with_first_entry(data, field, value):
    """Change what the archive's directory says of its first file."""
    changed, (offset, layout) = bytearray(data), field
    struct.pack_into(layout, changed, data.index(DIRECTORY_ENTRY) + offset, value)
    return bytes(changed)


def contents(data):
    """Each file's bytes, or the reason why it has none."""
    return {
        file.name: file.refusal.reason if file.refusal else file.unpack()
        for file in read_archive(data)
    }


def refusal_of(data):
    with pytest.raises(UnreadableFile) as caught:
        read_archive(data)
    return caught.value


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_matches_come_from_every_folder_in_the_order_of_their_names(method):
    files = {"z.MAT": b"1", "2025/may/b.sgf": b"2", "2025/a.xg": b"3", "old\\c.txt": b""}
    found = contents(zipped({"2025/": b"", "old\\": b"", **files}, method))
    assert list(found.items()) == sorted(files.items())


def test_the_litter_of_file_managers_is_not_named():
    litter = "__MACOSX/m/._a.mat", "m/._a.mat", "m/.DS_Store", "m\\Thumbs.db", "Desktop.ini"
    assert contents(zipped(dict.fromkeys([*litter, "m/a.mat"], TEXT))) == {"m/a.mat": TEXT}
    assert refusal_of(zipped(dict.fromkeys(litter, TEXT))).reason is BadArchive.NO_MATCHES


@pytest.mark.parametrize("name", ["Şeş İĞ.mat", "партии/финал.mat", "🎲.mat", "../../a.mat"])
def test_a_name_is_kept_as_it_is(name):
    assert contents(zipped({name: TEXT})) == {name: TEXT}


@pytest.mark.parametrize("encoding", ["cp866", "cp857", "utf-8"])
def test_a_match_is_read_even_if_its_names_encoding_is_not_declared(encoding):
    name = ("maç" if encoding == "cp857" else "матч").encode(encoding)
    data = zipped({"#" * len(name) + ".mat": TEXT}, zipfile.ZIP_STORED)
    assert list(contents(data.replace(b"#" * len(name), name)).values()) == [TEXT]


def test_other_files_are_named_with_the_cause():
    inner = zipped({"b.mat": TEXT})
    assert contents(zipped({"a.mat": TEXT, "b.zip": inner, "c.pdf": b"", "d.XGP": b"RGMH"})) == {
        "a.mat": TEXT,
        "b.zip": BadArchive.NOT_A_MATCH,
        "c.pdf": BadArchive.NOT_A_MATCH,
        "d.XGP": BadArchive.POSITION,
    }


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        (FLAGS, 1, BadArchive.PASSWORD),
        (METHOD, zipfile.ZIP_BZIP2, BadArchive.METHOD),
        (METHOD, zipfile.ZIP_LZMA, BadArchive.METHOD),
        (CHECKSUM, 0, BadArchive.FILE_DAMAGED),
        (SIZE, 10, BadArchive.FILE_DAMAGED),
        (SIZE, MAX_FILE_BYTES + 1, BadFile.TOO_LARGE),
    ],
)
def test_one_bad_file_is_named_and_the_rest_are_read(field, value, reason):
    data = with_first_entry(zipped({"a.mat": TEXT, "b.mat": TEXT}), field, value)
    assert contents(data) == {"a.mat": reason, "b.mat": TEXT}
    with pytest.raises(UnreadableFile):
        read_archive(data)[0].unpack()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped({}), BadArchive.NO_MATCHES),
        (zipped({"a.pdf": TEXT}), BadArchive.NO_MATCHES),
        (zipped({"a.xgp": TEXT, "b.pdf": TEXT}), BadArchive.POSITION),
        (zipped({"a.mat": TEXT})[:-30], BadArchive.DAMAGED),
        (b"PK\x03\x04", BadArchive.DAMAGED),
    ],
    ids=["empty", "no match", "positions", "cut short", "four bytes"],
)
def test_an_archive_that_gives_no_match_is_refused_with_the_cause(data, reason):
    assert is_archive(data)
    assert refusal_of(data).reason is reason


def test_two_hundred_matches_are_taken_and_no_more():
    files = {f"{number}.mat": b"" for number in range(200)}
    assert len(read_archive(zipped(files | {"notes.pdf": b"", "._0.mat": b""}))) == 201
    assert "has 201 files, and I take 200" in str(refusal_of(zipped(files | {"x.mat": b""})))
    others = {f"{number}.png": b"" for number in range(2000)}
    assert "has 2001 files" in str(refusal_of(zipped(others | {"x.mat": b""})))


def test_a_zip_may_be_larger_than_a_match():
    check_upload_size(20_000_000, "all.ZIP")
    for size, name, limit in ((20_000_001, "all.zip", "20 MB"), (5_000_001, "a.mat", "5 MB")):
        with pytest.raises(UnreadableFile, match=limit):
            check_upload_size(size, name)
    assert refusal_of(b"PK\x03\x04" + bytes(20_000_000)).reason is BadArchive.TOO_LARGE


def test_what_an_archive_unpacks_to_is_limited(monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 2_000_000)
    files = {"a.mat": bytes(1_000_000), "b.mat": bytes(1_000_000)}
    assert contents(zipped(files)) == files
    assert "more than 2 MB" in str(refusal_of(zipped(files | {"c.mat": b"x"})))


@pytest.mark.parametrize(
    ("declared", "reason"), [(20_000_000, BadFile.TOO_LARGE), (100, BadArchive.FILE_DAMAGED)]
)
def test_a_bomb_is_not_unpacked_whatever_size_it_declares(declared, reason):
    data = with_first_entry(zipped({"a.mat": bytes(20_000_000)}), SIZE, declared)
    tracemalloc.start()
    try:
        found, (_now, peak) = contents(data), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert found == {"a.mat": reason}
    assert peak < 1_000_000


def test_entries_that_share_their_data_are_refused():
    data = zipped({"a.mat": random.Random(1).randbytes(10_000)})
    start, end = data.index(DIRECTORY_ENTRY), data.index(DIRECTORY_END)
    directory = data[start:end] * 50
    ending = DIRECTORY_END + struct.pack("<4H2IH", 0, 0, 50, 50, len(directory), start, 0)
    repeated = data[:start] + directory + ending
    assert len(zipfile.ZipFile(io.BytesIO(repeated)).infolist()) == 50
    assert refusal_of(repeated).reason is BadArchive.DAMAGED


def test_a_scrambled_archive_gives_the_right_bytes_or_a_refusal():
    choose, outcomes = random.Random(1), set()
    clean = zipped({"a.mat": TEXT, "ş/b.mat": TEXT})
    for _ in range(2000):
        data = bytearray(clean)
        for _ in range(3):
            data[choose.randrange(len(data))] = choose.choice([0, 255, choose.randrange(256)])
        try:
            outcomes.update(contents(bytes(data)).values())
        except Refusal as refusal:
            outcomes.add(refusal.reason)
    assert {each for each in outcomes if isinstance(each, bytes)} == {TEXT}
    assert outcomes > {BadArchive.DAMAGED, BadArchive.FILE_DAMAGED, BadArchive.PASSWORD}


@pytest.mark.parametrize(
    "data",
    [b"Rar!\x1a\x07\x01\0", b"7z\xbc\xaf'\x1c\0", gzip.compress(TEXT)],
    ids=["rar", "7z", "gz"],
)
def test_other_kinds_of_archive_are_refused_with_a_pointer_to_zip(data):
    assert not is_archive(data)
    with pytest.raises(UnreadableFile, match=r"Use a \.zip"):
        read_match(data)


def test_a_files_name_loses_its_control_characters():
    assert list(contents(zipped({"\x1b[2Jfinal\u202e.mat": TEXT}))) == ["[2Jfinal.mat"]
