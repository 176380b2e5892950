import subprocess
import sys

import pytest

import polywer
from lang_rules.registry import english_name, folder, load_language
from lang_rules.rules.files import merged

WHISPER = """
af am ar as az ba be bg bn bo br bs ca cs cy da de el en es et eu fa fi fo fr gl gu ha haw he hi hr ht hu hy id is it
ja jw ka kk km kn ko la lb ln lo lt lv mg mi mk ml mn mr ms mt my ne nl nn no oc pa pl ps pt ro ru sa sd si sk sl sn
so sq sr su sv sw ta te tg th tk tl tr tt uk ur uz vi yi yo yue zh
"""
FLEURS = """
af_za am_et ar_eg as_in ast_es az_az be_by bg_bg bn_in bs_ba ca_es ceb_ph ckb_iq cmn_hans_cn cs_cz cy_gb da_dk de_de
el_gr en_us es_419 et_ee fa_ir ff_sn fi_fi fil_ph fr_fr ga_ie gl_es gu_in ha_ng he_il hi_in hr_hr hu_hu hy_am id_id
ig_ng is_is it_it ja_jp jv_id ka_ge kam_ke kea_cv kk_kz km_kh kn_in ko_kr ky_kg lb_lu lg_ug ln_cd lo_la lt_lt luo_ke
lv_lv mi_nz mk_mk ml_in mn_mn mr_in ms_my mt_mt my_mm nb_no ne_np nl_nl nso_za ny_mw oc_fr om_et or_in pa_in pl_pl
ps_af pt_br ro_ro ru_ru sd_in sk_sk sl_si sn_zw so_so sr_rs sv_se sw_ke ta_in te_in tg_tj th_th tr_tr uk_ua umb_ao
ur_pk uz_uz vi_vn wo_sn xh_za yo_ng yue_hant_hk zu_za
"""


@pytest.mark.parametrize(("codes", "count"), [(WHISPER, 100), (FLEURS, 102)], ids=["Whisper", "FLEURS"])
def test_every_language_of_a_benchmark_has_rules(codes, count):
    assert len(set(codes.split())) == count
    assert [code for code in codes.split() if not load_language(code).has_plugin] == []


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("ja", ["JA", "jpn", "ｊａ", "ja-JP", "ja_jp", "ja_JP.UTF-8", "japanese", " Japanese ", "日本語"]),
        ("zh", ["cmn_hans_cn", "zh-Hant", "zh-cmn-Hans", "chi", "mandarin", "Chinese"]),
        ("yue", ["zh-yue", "cantonese"]),
        ("nb", ["no", "nor", "nob", "no-NO", "norwegian"]),
        ("he", ["iw", "heb"]),
        ("fil", ["tl", "tgl", "tagalog"]),
        ("jv", ["jw"]),
        ("lo", ["lao"]),
        ("fi", ["suomi", "fin"]),
        ("sr", ["sr-Latn", "sr_Cyrl_RS"]),
        ("en", ["en-UK", "en-US-u-nu-latn"]),
        ("en-IN", ["en-IN", "en_in", "eng-Latn-IN"]),
        ("pt-BR", ["pt_br", "Brazilian Portuguese"]),
    ],
)
def test_codes_and_names_as_people_type_them(code, spellings):
    assert {load_language(spelling).code for spelling in spellings} == {code}


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("jp", "ja (Japanese)"),
        ("cz", "cs (Czech)"),
        ("japanes", "ja (Japanese)"),
        ("Finish", "fi (Finnish)"),
        ("en-XX", "en (English)"),
        ("fr-Abcd", "fr (French)"),
        ("xx", "polywer languages"),
        ("../en", "polywer languages"),
        ("shared", "unknown language"),
    ],
)
def test_a_misspelt_language_is_an_error_with_advice(typed, advice):
    with pytest.raises(polywer.InputError) as error:
        polywer.wer("a", "a", lang=typed)
    assert repr(typed) in str(error.value)
    assert advice in str(error.value)


@pytest.mark.parametrize(
    ("typed", "code", "unit"), [("eo", "eo", "word"), ("Esperanto", "eo", "word"), ("wuu", "wuu", "char")]
)
def test_a_valid_code_without_rules_gets_the_neutral_ones(typed, code, unit):
    language = load_language(typed)
    assert (language.code, language.unit, language.has_plugin) == (code, unit, False)
    assert folder(code) is None


def test_names_and_folders():
    assert [english_name("ja"), english_name("pt-BR"), english_name("qaa")] == [
        "Japanese",
        "Portuguese (Brazil)",
        "qaa",
    ]
    assert folder("pt-BR") == folder("pt")
    assert (folder("pt") / "rules.toml").is_file()


def test_a_plain_code_loads_without_cldr():
    program = "import sys, lang_rules.registry as r; r.load_language('en'); print('babel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_tables_merge_and_a_plus_adds_to_a_list():
    base = {"list": [1], "other": [1], "table": {"a": 1, "row": {"written": "x"}}}
    changes = {"list+": [2], "other": [2], "table": {"b": 2, "row": "y"}}
    table = {"a": 1, "b": 2, "row": {"written": "x", "also": "y"}}
    assert merged(base, changes) == {"list": [1, 2], "other": [2], "table": table}


def test_included_rules_come_first():
    arabic, persian = (load_language(code).rules.folds for code in ("ar", "fa"))
    assert persian[:3] == arabic[:3] != ()
    assert persian != arabic


@pytest.mark.parametrize(("lang", "text"), [("ast", "1.234,5"), ("br", "1 234,5"), ("sn", "1,234.5")])
def test_separators_come_from_cldr(lang, text):
    assert polywer.score(text, "1234" + text[-2:], lang=lang).errors == 0
    assert polywer.score(text, "12345", lang=lang).errors == 1
