"""The sheet by which the look is judged."""

import make_sheet


def test_each_stage_and_screen_has_a_picture_of_its_own():
    sheet = make_sheet.sheet("pico", ["yukon"], ["Backlit", "Night"], list(make_sheet.STAGES))
    assert sheet.size == (2 * 246 - 6, 4 * 246 - 6)
    corners = [(246 * column, 246 * row) for column in range(2) for row in range(4)]
    assert len({sheet.crop((x, y, x + 240, y + 240)).tobytes() for x, y in corners}) == 8
