"""Archives: whatever is unpacked is within the limits, and packs back the same."""

import io
import zipfile

from chatbot.formats.archives import MAX_ENTRIES, MAX_MATCHES, read_archive
from chatbot.formats.matchfiles import MAX_FILE_BYTES
from tests.fuzz.properties import attempt, checks, read, require_showable
from tests.fuzz.target import Target

_MATCH = b"1 point match\nGame 1\nAda : 0   Ben : 0\n1) 31: 8/5 6/5\n"
_LISTINGS = (
    ["final.mat"],
    ["şeş/беш.txt", "b.sgf", "c.xgp", "more.zip"],
    ["folder/", "__MACOSX/._a.mat", ".hidden.mat", "folder\\a.xg"],
)
_SIGNATURES = "PK\x01\x02", "PK\x03\x04", "PK\x05\x06", "PK\x06\x06", "PK\x06\x07", ".mat"


@checks
def check(_choice, data):
    files = read(read_archive, data)
    require_showable("".join(file.name for file in files))
    unpacked = {file.name: attempt(file.unpack) for file in files}
    contents = {name: each for name, each in unpacked.items() if each is not None}
    assert len(files) <= MAX_ENTRIES
    assert len(contents) <= MAX_MATCHES
    assert all(len(each) <= MAX_FILE_BYTES for each in contents.values())
    if contents:
        assert {file.name: file.unpack() for file in read_archive(_zipped(contents))} == contents


def _zipped(contents, method=zipfile.ZIP_STORED, *, is_zip64=False):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, each in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.compress_type = method
            with archive.open(entry, "w", force_zip64=is_zip64) as file:
                file.write(each)
    return data.getvalue()


def seeds():
    for names in _LISTINGS:
        for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            yield 0, _zipped(dict.fromkeys(names, _MATCH), method, is_zip64=len(names) == 1)


ARCHIVES = Target(check, seeds, _SIGNATURES, longest=3000)
