import unicodedata

import pytest
from bidi import get_display
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from chatbot.render.lettering import _mask, truncate_to_width
from chatbot.render.typography.faces import has_glyph
from chatbot.render.typography.joining import join_arabic
from chatbot.render.typography.ordering import visual_order
from chatbot.render.typography.typesetting import draw_line, length


def ink(text):
    image = Image.new("L", (400, 200))
    draw_line(ImageDraw.Draw(image), (50, 130), text, 34, 255, "ls")
    return image


@pytest.mark.parametrize(
    ("word", "positions"),
    [
        ("محمد", "initial medial medial final"),
        ("داود", "isolated isolated isolated isolated"),
        ("سلام", "initial final isolated"),
        ("پژمان", "initial final initial final isolated"),
        ("علی\u200cرضا", "initial medial final isolated initial final"),
        ("هێمن", "initial medial medial final"),
    ],
)
def test_arabic_letters_take_the_forms_that_join_them(word, positions):
    found = [unicodedata.name(form).split()[-2].lower() for form in join_arabic(word)]
    assert found == positions.split()


def test_the_font_has_every_form_of_every_arabic_letter_that_it_has():
    letters = list(filter(has_glyph, map(chr, range(0x600, 0x700))))
    forms = {
        form for each in letters for form in join_arabic(f"{each} {each * 3} ل{each} بل{each}")
    }
    assert len(forms) > 300
    assert [form for form in forms - {" "} if not has_glyph(form)] == []


@settings(max_examples=500)
@given(st.text("abאבعل12١٢۱ .,-%!", max_size=12).map(str.strip))
def test_a_line_is_ordered_as_unicodes_algorithm_orders_it(text):
    assert visual_order(text) == get_display(text)


def test_brackets_face_what_they_enclose():
    assert visual_order("אב (גד)") == "(דג) בא"


def test_the_first_letter_of_a_hebrew_name_is_drawn_on_the_right():
    first_letter_place = (50, 0, 50 + round(length("ש", 34)), 200)
    assert ink("דש").crop(first_letter_place) == ink("ש").crop(first_letter_place)


def test_a_thai_tone_is_drawn_above_a_vowel():
    tops = [ink(text).getbbox()[1] for text in ("กี่", "กี", "ก่")]
    assert tops[0] < min(tops[1:]) - 4


@pytest.mark.parametrize("name", ["علي پچ", "ปิ่น น้ำ สุ", "王小明", "ჭყ ղ ץ"])
def test_a_board_cuts_nothing_off_a_tall_or_deep_name(name):
    def height(image):
        _left, top, _right, bottom = image.getbbox()
        return bottom - top

    assert height(_mask(name, 34)) >= height(ink(name)) - 1


@pytest.mark.parametrize("name", ["王" * 32, "عبد الرحمن " * 3])
def test_a_long_name_keeps_its_beginning(name):
    cut = truncate_to_width(name, 34, 300)
    assert (cut[:3], cut[-1], 250 < length(cut, 34) <= 300) == (name[:3], "…", True)
