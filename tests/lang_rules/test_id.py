"""Indonesian."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways


@pytest.mark.parametrize(
    ("text", "same", "near_miss"),
    [
        ("emm baik [tertawa]", "baik", "anu baik"),
        ("buku2", "buku-buku", "buku"),
        ("dimana", "di mana", "ke mana"),
        ("siapapun", "siapa pun", "apa pun"),
        ("antarkota", "antar kota", "antara kota"),
        ("pernafasan", "pernapasan", "pemanasan"),
        ("diijinkan", "diizinkan", "diinginkan"),
        ("beresiko", "berisiko", "berisik"),
        ("obyektif", "objektif", "subjektif"),
        ("buku, pena, dll.", "buku pena dan lain-lain", "buku pena dan sebagainya"),
        ("Jl. Melati", "jalan Melati", "jalur Melati"),
        ("1.000.000", "sejuta", "seribu"),
        ("1945", "sembilan belas empat lima", "sembilan belas empat enam"),
        ("0812", "kosong delapan satu dua", "kosong delapan dua satu"),
        ("15,000", "15 ribu", "15"),
        ("0,03", "nol koma nol tiga", "nol koma tiga"),
        ("9%", "sembilan persen", "sembilan"),
        ("1 kg", "sekilo", "segram"),
        ("60 km/jam", "60 km per jam", "60 km"),
        ("Rp7.500,00", "tujuh ribu lima ratus rupiah", "tujuh ribu lima ratus"),
        ("Rp 3 jt", "tiga juta rupiah", "tiga ribu rupiah"),
        ("1/3", "sepertiga", "seperempat"),
        ("ke-5", "kelima", "lima"),
        ("ke-1", "pertama", "kedua"),
        ("1980-an", "seribu sembilan ratus delapan puluhan", "seribu sembilan ratus delapan puluh"),
        ("pukul 07.30", "pukul setengah delapan", "pukul setengah tujuh"),
        ("17-08-2020", "tujuh belas Agustus dua ribu dua puluh", "tujuh belas April dua ribu dua puluh"),
        ("5-7 hari", "lima hingga tujuh hari", "lima hingga delapan hari"),
    ],
)
def test_forgives_the_spelling_and_charges_the_near_miss(text: str, same: str, near_miss: str) -> None:
    assert_forgiven("id", text, same, near_miss)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("keluar", "ke luar"),
        ("dibalik", "di balik"),
        ("masa", "massa"),
    ],
)
def test_keeps_words_apart(first: str, second: str) -> None:
    assert all(errors_both_ways("id", first, second))


@pytest.mark.parametrize(
    ("lang", "text", "reading"),
    [
        ("id", "1100", "seribu seratus"),
        ("id", "2,125", "dua koma satu dua lima"),
        ("id", "Rp2.000,-", "dua ribu rupiah"),
        ("id", "CO2", "co dua"),
    ],
)
def test_default_reading(lang: str, text: str, reading: str) -> None:
    assert polywer.normalize(text, lang=lang) == reading
