"""Vietnamese."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways

FORGIVEN = [
    ("hoà bình", "hòa bình", "hóa bình"),
    ("sức khoẻ", "sức khỏe", "sức khoe"),
    ("THUỶ", "thủy", "thúy"),
    ("qúa", "quá", "quà"),
    ("gìa", "già", "giá"),
    ("hòan tòan", "hoàn toàn", "hoán toàn"),
    ("Vie\u0302\u0323t", "Việt", "Viết"),
    ("Ðà Lạt", "Đà Lạt", "Dà Lạt"),
    ("kĩ sư", "kỹ sư", "ký sư"),
    ("vắc-xin", "vaccine", "xin"),
    ("ờm tôi đi [tiếng cười]", "tôi đi", "ừ tôi đi"),
    ("TP.HCM", "thành phố Hồ Chí Minh", "thành phố Huế"),
    ("21", "hai mốt", "hai mươi"),
    ("24", "hai mươi tư", "hai mươi ba"),
    ("25", "hai mươi lăm", "hai mươi năm"),
    ("105", "một trăm lẻ năm", "một trăm năm"),
    ("150", "một trăm rưỡi", "một trăm lẻ năm"),
    ("2013", "hai ngàn lẻ mười ba", "hai ngàn lẻ ba"),
    ("40.000", "bốn mươi ngàn", "bốn ngàn"),
    ("2tr5", "hai triệu rưỡi", "hai triệu"),
    ("2,5", "hai rưỡi", "ba rưỡi"),
    ("thứ 4", "thứ tư", "thứ năm"),
    ("hạng 1", "hạng nhất", "hạng nhì"),
    ("0,05", "không phẩy không năm", "không phẩy năm"),
    ("2/3", "hai phần ba", "ba phần hai"),
    ("8%", "tám phần trăm", "tám phần nghìn"),
    ("-3°C", "âm ba độ", "ba độ"),
    ("7 km", "bảy cây số", "bảy mét"),
    ("1m65", "một mét sáu lăm", "một mét sáu"),
    ("30k", "ba mươi nghìn", "ba mươi"),
    ("15.000đ", "mười lăm ngàn đồng", "mười lăm ngàn đô"),
    ("7h30", "bảy giờ rưỡi", "tám giờ rưỡi"),
    ("9:45", "mười giờ kém mười lăm", "chín giờ kém mười lăm"),
    ("ngày 2/9", "ngày mùng hai tháng chín", "ngày mùng chín tháng hai"),
    ("thế kỷ XIX", "thế kỷ mười chín", "thế kỷ hai mươi mốt"),
    ("3-5 ngày", "ba đến năm ngày", "ba mươi lăm ngày"),
    ("hùynh", "huỳnh", "huynh"),
    ("14:00", "hai giờ", "bốn giờ"),
]

APART = [
    ("ma", "má"),
    ("mã", "mả"),
    ("tai", "tay"),
    ("túi", "túy"),
    ("đi", "di"),
    ("thư", "thu"),
    ("6,5", "65"),
    ("trong 24h", "trong mười hai giờ"),
]

DEFAULTS = [
    ("1005", "một nghìn không trăm linh năm"),
    ("15", "mười lăm"),
    ("hoà thuý quý hoàn", "hòa thúy quý hoàn"),
]

VALUES = [
    ("uống mười lăm viên", "uống 15 viên", "uống năm mươi viên"),
    ("một triệu rưỡi", "1,5 triệu", "một triệu"),
    ("hai nghìn đồng", "hai ngàn đồng", "hai triệu đồng"),
    ("hai mươi lăm người", "hai lăm người", "ba mươi lăm người"),
]


@pytest.mark.parametrize(("text", "same", "near_miss"), FORGIVEN)
def test_forgives_the_spelling_and_charges_the_near_miss(text, same, near_miss):
    assert_forgiven("vi", text, same, near_miss)


@pytest.mark.parametrize(("first", "second"), APART)
def test_keeps_words_apart(first, second):
    assert all(errors_both_ways("vi", first, second))


@pytest.mark.parametrize(("text", "reading"), DEFAULTS)
def test_default_reading(text, reading):
    assert polywer.normalize(text, lang="vi") == reading


@pytest.mark.parametrize(("text", "same", "changed"), VALUES)
def test_only_a_changed_value_is_critical(text, same, changed):
    results = [polywer.score(text, other, lang="vi", metrics="critical") for other in (same, changed)]
    assert [result.metrics["critical_errors"] for result in results] == [0, 1]
