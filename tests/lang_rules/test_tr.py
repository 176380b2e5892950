"""Turkish."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways


@pytest.mark.parametrize(
    ("text", "same", "near_miss"),
    [
        ("ııı tamam [alkış]", "tamam", "şey tamam"),
        ("IŞIK İÇİN", "ışık için", "işik için"),
        ("i\u0307nce", "ince", "ınce"),
        ("Ankara'ya", "ankaraya", "Ankara'da"),
        ("Instagram'da", "instagramda", "instagramdan"),
        ("COVID", "covid", "kovan"),
        ("hikâye", "hikaye", "hikmet"),
        ("millî", "milli", "mili"),
        ("Prof. Kaya", "profesör Kaya", "doçent Kaya"),
        ("1453", "bindörtyüzelliüç", "bin dört yüz elli dört"),
        ("1923'te", "bin dokuz yüz yirmi üçte", "bin dokuz yüz yirmi üçten"),
        ("24'ü", "yirmi dördü", "yirmi dörde"),
        ("6'da", "6da", "6'ya"),
        ("%8", "yüzde sekiz", "sekiz"),
        ("%40'ı", "yüzde kırkı", "yüzde kırka"),
        ("%3-5", "yüzde üç ila beş", "yüzde üç ila altı"),
        ("3,5", "üç buçuk", "dört buçuk"),
        ("0,09", "sıfır virgül sıfır dokuz", "sıfır virgül dokuz"),
        ("-6 °C", "eksi altı derece", "altı derece"),
        ("7 km'lik", "yedi kilometrelik", "yedi metrelik"),
        ("90 km/sa", "saatte doksan kilometre", "doksan kilometre"),
        ("50 TL'ye", "elli liraya", "elli liradan"),
        ("₺4,75", "dört lira yetmiş beş kuruş", "dört lira yetmiş kuruş"),
        ("2/5", "beşte iki", "ikide beş"),
        ("5. kat", "beşinci kat", "altıncı kat"),
        ("8'inci", "sekizinci", "sekiz"),
        ("II. Mehmet", "ikinci Mehmet", "üçüncü Mehmet"),
        ("15.30'da", "üç buçukta", "üç buçuktan"),
        ("8:45", "dokuza çeyrek var", "sekize çeyrek var"),
        ("29.10.1923", "yirmi dokuz ekim bin dokuz yüz yirmi üç", "yirmi dokuz kasım bin dokuz yüz yirmi üç"),
        ("1 milyon 250 bin", "1.250.000", "1.025.000"),
        ("3 bin 400'e", "3400'e", "3400'de"),
        ("4. sınıf", "dördüncü sınıf", "4 sınıf"),
        ("Sonuç 7.", "sonuç yedi", "sonuç sekiz"),
        ("18°C'de", "on sekiz derecede", "on sekiz dereceden"),
        ("5G'ye", "beş gye", "beş gde"),
    ],
)
def test_forgives_the_spelling_and_charges_the_near_miss(text: str, same: str, near_miss: str) -> None:
    assert_forgiven("tr", text, same, near_miss)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("kâr", "kar"),
        ("hâlâ", "hala"),
        ("Isı", "isi"),
        ("oldu", "öldü"),
    ],
)
def test_keeps_words_apart(first: str, second: str) -> None:
    assert all(errors_both_ways("tr", first, second))


@pytest.mark.parametrize(
    ("lang", "text", "reading"),
    [
        ("tr", "14'e", "on dörde"),
        ("tr", "%0,5'i", "yüzde sıfır virgül beşi"),
        ("tr", "1 bin", "bin"),
        ("tr", "İZMİR'DE", "izmirde"),
    ],
)
def test_default_reading(lang: str, text: str, reading: str) -> None:
    assert polywer.normalize(text, lang=lang) == reading
