"""Spanish."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways


@pytest.mark.parametrize(
    ("text", "same", "near_miss"),
    [
        ("eh bueno [risas]", "bueno", "este bueno"),
        ("sólo uno", "solo uno", "suelo uno"),
        ("aquéllos", "aquellos", "aquellas"),
        ("Africa", "África", "Áfrico"),
        ("antiinflamatorio", "antinflamatorio", "inflamatorio"),
        ("psicólogo", "sicólogo", "sociólogo"),
        ("expresidente", "ex presidente", "presidente"),
        ("la Sra. Gil", "la señora Gil", "la señorita Gil"),
        ("los EE. UU.", "los Estados Unidos", "los Estados"),
        ("31 días", "treinta y un días", "treinta días"),
        ("700 personas", "setecientas personas", "seiscientas personas"),
        ("300.000", "trescientas mil", "trescientas"),
        ("45,000", "45.000", "45"),
        ("2,500 km", "dos mil quinientos kilómetros", "doscientos cincuenta kilómetros"),
        ("3 mil millones", "tres millardos", "tres billones"),
        ("2,5 millones", "dos millones y medio", "dos millones"),
        ("0,07", "cero punto cero siete", "cero punto siete"),
        ("-3 ºC", "menos tres grados", "tres grados"),
        ("100 %", "cien por cien", "diez por ciento"),
        ("60 km/h", "60 km por hora", "60 km"),
        ("8 ha", "ocho hectáreas", "ocho áreas"),
        ("3 h", "tres horas", "tres"),
        ("$20", "veinte pesos", "veinte euros"),
        ("7,25 €", "siete euros con veinticinco", "siete euros con treinta y cinco"),
        ("3/17", "tres diecisieteavos", "tres dieciseisavos"),
        ("el 3er piso", "el tercer piso", "el tercera piso"),
        ("23.ª", "vigesimotercera", "vigesimotercero"),
        ("12.º", "duodécimo", "undécimo"),
        ("800.º", "octingentésimo", "octogésimo"),
        ("Carlos III", "Carlos tercero", "Carlos segundo"),
        ("las 8:40", "las nueve menos veinte", "las ocho menos veinte"),
        ("6:15 p. m.", "seis y cuarto de la tarde", "seis y cuarto de la mañana"),
        ("1/5/2019", "primero de mayo de dos mil diecinueve", "cinco de enero de dos mil diecinueve"),
        ("476 d. C.", "cuatrocientos setenta y seis después de Cristo", "cuatrocientos setenta y seis antes de Cristo"),
        ("los 90s", "los noventa", "los ochenta"),
        ("3 mil 200", "3200", "3020"),
        ("s. XVI", "siglo dieciséis", "siglo quince"),
        ("4 x 5", "cuatro por cinco", "cuatro más cinco"),
        (
            "555-010-2233",
            "cinco cinco cinco cero diez veintidós treinta y tres",
            "cinco cinco cinco diez veintidós treinta y tres",
        ),
        ("siglo xviii", "siglo dieciocho", "siglo diecisiete"),
    ],
)
def test_forgives_the_spelling_and_charges_the_near_miss(text: str, same: str, near_miss: str) -> None:
    assert_forgiven("es", text, same, near_miss)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("esta", "está"),
        ("si", "sí"),
        ("una pena", "una peña"),
        ("hablo", "habló"),
    ],
)
def test_keeps_words_apart(first: str, second: str) -> None:
    assert all(errors_both_ways("es", first, second))


@pytest.mark.parametrize(
    ("lang", "text", "reading"),
    [
        ("es", "21 kg", "veintiún kilogramos"),
        ("es", "200 £", "doscientas libras"),
        ("es", "en 2021 ha llovido", "en dos mil veintiuno ha llovido"),
        ("es", "18.º", "decimoctavo"),
        ("es-ES", "2,125", "dos coma ciento veinticinco"),
        ("es-MX", "$2,125", "dos mil ciento veinticinco pesos"),
        ("es-GT", "2.125", "dos punto ciento veinticinco"),
        ("es-AR", "$2.000", "dos mil pesos"),
    ],
)
def test_default_reading(lang: str, text: str, reading: str) -> None:
    assert polywer.normalize(text, lang=lang) == reading
