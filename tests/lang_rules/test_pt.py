"""Portuguese."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways


@pytest.mark.parametrize(
    ("text", "same", "near_miss"),
    [
        ("hã sim [risos]", "sim", "um sim"),
        ("o fenômeno", "o fenómeno", "o fenômenos"),
        ("prêmio", "prémio", "premio"),
        ("a acção do director", "a ação do diretor", "a ação do direto"),
        ("óptimo", "ótimo", "último"),
        ("uma idéia", "uma ideia", "uma aldeia"),
        ("lingüiça", "linguiça", "linguista"),
        ("vôo", "voo", "vou"),
        ("vou pra casa", "vou para casa", "vou por casa"),
        ("a Dra. Lima", "a doutora Lima", "a doutor Lima"),
        ("17", "dezassete", "dezasseis"),
        ("302 pessoas", "trezentas e duas pessoas", "trezentas e doze pessoas"),
        ("4.000.000.000", "quatro mil milhões", "quatro milhões"),
        ("25,000", "25 mil", "25"),
        ("3465", "três quatro meia cinco", "três quatro sete cinco"),
        ("1,5 bilhão", "um bilhão e meio", "um milhão e meio"),
        ("0,08", "zero vírgula zero oito", "zero vírgula oito"),
        ("5 km", "cinco quilómetros", "cinco metros"),
        ("80 km/h", "80 km por hora", "80 km"),
        ("R$ 3,40", "três reais e quarenta centavos", "três reais e quatro centavos"),
        ("R$ 7 mil", "sete mil reais", "sete mil dólares"),
        ("5/16", "cinco dezesseis avos", "cinco dezessete avos"),
        ("6½", "6 e 1/2", "6 e 1/4"),
        ("a 3ª vez", "a terceira vez", "a terceiro vez"),
        ("Pedro II", "Pedro segundo", "Pedro terceiro"),
        ("17h50", "dez para as seis", "dez para as cinco"),
        ("12:30", "meio-dia e meia", "meia-noite e meia"),
        ("3 h", "três horas", "três"),
        ("1º de abril", "primeiro de abril", "primeiro de agosto"),
        ("300 d.C.", "trezentos depois de Cristo", "trezentos antes de Cristo"),
        ("4 mil e 300", "4.300", "4.030"),
        ("08/2015", "agosto de dois mil e quinze", "abril de dois mil e quinze"),
        ("9876-1234", "nove oito sete seis um dois três quatro", "nove oito sete seis um dois três"),
        ("século xix", "século 19", "século 20"),
        ("século IV a.C.", "século 4 A.C.", "século 4 d.C."),
        ("século V antes de Cristo", "século 5 a.C.", "século 6 a.C."),
    ],
)
def test_forgives_the_spelling_and_charges_the_near_miss(text: str, same: str, near_miss: str) -> None:
    assert_forgiven("pt", text, same, near_miss)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("avô", "avó"),
        ("e", "é"),
        ("tem", "têm"),
        ("pode", "pôde"),
        ("facto", "fato"),
    ],
)
def test_keeps_words_apart(first: str, second: str) -> None:
    assert all(errors_both_ways("pt", first, second))


@pytest.mark.parametrize(
    ("lang", "text", "reading"),
    [
        ("pt", "2 t", "duas toneladas"),
        ("pt", "R$ 3.000.000", "três milhões de reais"),
        ("pt-BR", "19", "dezenove"),
        ("pt-PT", "19", "dezanove"),
        ("pt-PT", "1000000000", "mil milhões"),
    ],
)
def test_default_reading(lang: str, text: str, reading: str) -> None:
    assert polywer.normalize(text, lang=lang) == reading
