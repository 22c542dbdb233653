"""Match files: a reader for each format gives a `Record`, which is replayed through the rules."""

from chatbot.formats.matchfiles.mat_reader import read_mat
from chatbot.formats.matchfiles.record import BadFile, Record, UnreadableFile
from chatbot.formats.matchfiles.replay import Replay, replay
from chatbot.formats.matchfiles.sgf_reader import is_sgf, read_sgf
from chatbot.formats.matchfiles.xg_reader import XG_MAGIC, read_xg
from chatbot.formats.matchfiles.xgp import is_position_file
from chatbot.rules.variants import BACKGAMMON, Variant

MAX_FILE_BYTES = 5_000_000
_RAR_7Z_GZIP = b"Rar!\x1a\x07", b"7z\xbc\xaf", b"\x1f\x8b"


def read_match(data: bytes, variant: Variant = BACKGAMMON) -> Replay:
    """Read and replay a `.mat` (or `.txt`), `.sgf` or `.xg` file.

    `variant` is used if the file names none. An illegal play is noted in the replay, and raises
    nothing. Raises `UnreadableFile`, or its subclass `UnknownVariant`.
    """
    return replay(read_record(data, variant))


def read_record(data: bytes, variant: Variant = BACKGAMMON) -> Record:
    check_file_size(len(data))
    if data.startswith(_RAR_7Z_GZIP):
        raise UnreadableFile(BadFile.PACKED)
    if is_position_file(data):
        raise UnreadableFile(BadFile.POSITION)
    if data.startswith(XG_MAGIC):
        return read_xg(data, variant)
    if is_sgf(data):
        return read_sgf(data, variant)
    return read_mat(data.decode("utf-8-sig", errors="replace"), variant)


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableFile(BadFile.TOO_LARGE, limit=MAX_FILE_BYTES // 1_000_000)
