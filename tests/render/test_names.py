import pytest
from PIL import ImageFont

from chatbot.render.typography import faces
from chatbot.render.typography.names import Name, label, labels


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("王小明", "王小明"),
        ("王𠮷明", "王□明"),
        ("ｻﾄｳ", "サトウ"),
        ("مُحَمَّد", "محمد"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("A\u200cda", "Ada"),
        ("\u202eדוד\u2069", "דוד"),
        ("ปิ่น", "ปิ่น"),
        ("राहुल शर्मा", "Rahul Sharma"),
        ("कृष्ण", "Krishna"),
        ("আনন্দ ৭", "Anand 7"),
        ("ሰላም", "Selam"),
        ("𝕬𝖉𝖆 🅱🅴🅽 ᴄᴇᴍ", "Ada BEN CEM"),
        ("Ada 🇹🇷", "Ada"),
        ("🎲🎲🔥🌙", "[game die, fire]"),
        ("🇮🇷", "[IR]"),
        ("❤️", "❤"),
        (":-)", ":-)"),
        ("សុខា 🎲", ""),
        ("\u3164", ""),
        ("\u2800", ""),
        ("?", ""),
    ],
)
def test_a_name_is_drawn_or_spelt_or_left_to_its_stand_in(name, shown):
    assert label(name) == shown


def test_only_names_that_would_be_confused_get_their_stand_ins_added():
    names = map(Name, ["Ada", "Ada", "Ben 🔥", "Ben", "Cem 🔥", "សុខា"], "123456")
    assert list(labels(names).values()) == ["Ada", "Ada", "Ben (3)", "Ben (4)", "Cem", "6"]


def test_a_pillow_that_cannot_read_woff2_lacks_only_those_scripts(monkeypatch):
    def font(size, face):
        if face.endswith(".woff2"):
            raise OSError("unknown file format")
        return ImageFont.truetype(faces._FOLDER / face, size)

    monkeypatch.setattr(faces, "font", font)
    assert list(map(faces.has_glyph.__wrapped__, "A王")) == [True, False]
