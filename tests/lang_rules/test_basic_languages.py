"""The languages without deep rules: their scripts and their numbers."""

import pytest

import polywer
from lang_rules.registry import load_language
from lang_rules.user_rules import UserRules
from polywer.testing import assert_forgiven, errors_both_ways

SCRIPTS = [
    ("am", "ሠላም ፀሐይ", "ሰላም ጸሀይ", "ሰላማ ጸሀይ"),
    ("az", "IŞIQ İL", "ışıq il", "işiq il"),
    ("az", "şǝhǝr", "şəhər", "şehər"),
    ("be", "мiр", "мір", "мор"),
    ("bg", "ръка\u0301та й", "ръката ѝ", "ръката и"),
    ("bn", "হঠাত্\u200d", "হঠাৎ", "হঠাত"),
    ("bn", "অামি যাই৷", "আমি যাই", "আম যাই"),
    ("bn", "বা\u09dcি", "বাড\u09bcি", "বাডি"),
    ("bo", "བོད་སྐད།", "བོད སྐད", "བད་སྐད"),
    ("ca", "cel·la", "ceŀla", "cella"),
    ("ckb", "هه\u200cر كورد", "هەر کورد", "هار کورد"),
    ("el", "Ο ΚΟΣΜΟΣ", "ο κόσμος", "ο κόσμο"),
    ("el", "λόγοσ", "λόγος", "λόγο"),
    ("el", "πότε", "ΠΟΤΕ", "ποτέ"),
    ("el", "αυτό ή εκείνο", "ΑΥΤΟ Ή ΕΚΕΙΝΟ", "αυτό η εκείνο"),
    ("gu", "અાજે", "આજે", "અજે"),
    ("ha", "'ya", "ƴa", "ya"),
    ("haw", "'ai", "ʻai", "ai"),
    ("he", "בֹּקֶר טוֹב", "בקר טוב", "בקר טב"),
    ("he", "דו״ח בית־ספר", 'דו"ח בית ספר', "דוד בית ספר"),
    ("he", "ג׳ירפה", "ג'ירפה", "גירפה"),
    ("hy", "Ինչո՞ւ և", "ինչու ԵՎ", "ինչ եվ"),
    ("km", "ស្រ្តី", "ស្ត្រី", "ស្ត្រា"),
    ("km", "ខ្ញំុ\u200bទៅ", "ខ្ញុំ ទៅ", "ខ្ញុ ទៅ"),
    ("kn", "ಬೆ೦ಗಳೂರು", "ಬೆಂಗಳೂರು", "ಬೆಗಳೂರು"),
    ("lo", "ນ້ຳ", "ນໍ້າ", "ນຳ"),
    ("lo", "ເເມ່ ຫມາ ຫລາຍ", "ແມ່ໝາຫຼາຍ", "ແມ້ໝາຫຼາຍ"),
    ("ml", "അവര്\u200d അവള്\u200d", "അവർ അവൾ", "അവര് അവൾ"),
    ("ml", "എൻ്റെ", "എന്റെ", "എന്റ"),
    ("mr", "दर्\u200dया", "दऱ्या", "दर्या"),
    ("mr", "काेण अाहे |", "कोण आहे", "कण आहे"),
    ("my", "ကုိ ၀ယ်", "ကိုဝယ်", "ကုဝယ်"),
    ("my", "သူ၏အိမ်", "သူ ၏ အိမ်", "သူအိမ်"),
    ("ne", "हंू", "हूं", "हू"),
    ("pa", "ਅਾਪ", "ਆਪ", "ਅਪ"),
    ("ps", "كور گل", "کور ګل", "کار ګل"),
    ("ps", "سَړی", "سړى", "سړي"),
    ("ro", "Ţară şi", "țară și", "tară și"),
    ("sd", "سنڌی ۽", "سنڌي ۽", "سنڌي"),
    ("si", "ශ්\u200dරී", "ශ්රී", "ශරී"),
    ("sr", "Љубав и џеп", "ljubav i džep", "ljubav i đep"),
    ("ta", "ஶ்ரீ மலை", "ஸ்ரீ மலை", "ஸ்ரீ மாலை"),
    ("te", "ప౦డు", "పండు", "పడు"),
    ("ur", "يه كِتـاب", "یہ کتاب", "یہ کباب"),
    ("ur", "بَہار", "بهار", "بھار"),
    ("ur", "جا\u06d3 خوش\u200cحال۔", "جائے خوشحال", "جائی خوشحال"),
    ("uz", "tog' o‘t", "togʻ oʻt", "tog oʻt"),
    ("yi", "װאָס", "וואָס", "וואַס"),
    ("yo", "o\u0329mo\u0329", "ọmọ", "omo"),
]

NUMBERS = [
    ("af", "1100", "duisend eenhonderd", "duisend een"),
    ("am", "1150", "አንድ ሺህ አንድ መቶ ሃምሳ", "አንድ ሺህ ሃምሳ"),
    ("az", "1968-ci", "min doqquz yüz altmış səkkizinci", "min doqquz yüz altmış səkkiz"),
    ("az", "5 min", "beş min", "beş dəqiqə"),
    ("be", "22 кнігі", "дваццаць дзве кнігі", "дваццаць тры кнігі"),
    ("bg", "15 км", "петнайсет километра", "петнайсет метра"),
    ("bg", "2-ра", "втора", "втори"),
    ("bn", "১৯৭১", "উনিশশো একাত্তর", "উনিশশো বাহাত্তর"),
    ("bs", "2000", "dvije hiljade", "dvije stotine"),
    ("ca", "2a", "segona", "segon"),
    ("cs", "2 000 Kč", "dva tisíce korun", "dvě stě korun"),
    ("cs", "25. května", "dvacátého pátého května", "dvacátého května"),
    ("cs", "2 s mlékem", "dvě s mlékem", "dvě sekundy mlékem"),
    ("cy", "2300", "dwy fil tri chant", "dwy fil tri"),
    ("da", "1100", "et tusind et hundrede", "et tusind og et"),
    ("da", "7.30", "halv otte", "halv syv"),
    ("el", "7.000", "εφτά χιλιάδες", "εφτά"),
    ("el", "3η", "τρίτη", "τρίτος"),
    ("et", "10-15", "kümme kuni viisteist", "kümme kuni viis"),
    ("fi", "5:ssä", "viidessä", "viidestä"),
    ("fi", "3. kerta", "kolmas kerta", "neljäs kerta"),
    ("fil", "35", "tatlumpu't lima", "tatlumpu"),
    ("fo", "24", "fýra og tjúgu", "fimm og tjúgu"),
    ("ga", "4 bhliain", "ceithre bhliain", "cúig bhliain"),
    ("gu", "૨૫%", "પચ્ચીસ ટકા", "વીસ ટકા"),
    ("he", "ב-3 ימים", "בשלושה ימים", "לשלושה ימים"),
    ("hr", "1991. godine", "tisuću devetsto devedeset prve godine", "tisuću devetsto devedesete godine"),
    ("hu", "2,5", "két egész öt tized", "két egész öt század"),
    ("hy", "110", "հարյուր տասը", "հարյուր"),
    ("is", "4 börn", "fjögur börn", "fimm börn"),
    ("ka", "-3", "მინუს სამი", "სამი"),
    ("kk", "40-шы", "қырқыншы", "қырық"),
    ("km", "២៥", "ម្ភៃប្រាំ", "ម្ភៃបួន"),
    ("kn", "225", "ಇನ್ನೂರ ಇಪ್ಪತ್ತೈದು", "ಇನ್ನೂರ ಇಪ್ಪತ್ತು"),
    ("ky", "1200", "бир миң эки жүз", "бир миң жүз"),
    ("lb", "21", "eenanzwanzeg", "zwanzeg"),
    ("lo", "໓໐໐", "ສາມຮ້ອຍ", "ສາມພັນ"),
    ("lt", "5 metų", "penkių metų", "šešių metų"),
    ("lv", "21. gadsimtā", "divdesmit pirmajā gadsimtā", "divdesmitajā gadsimtā"),
    ("mk", "2500", "две илјади и петстотини", "две илјади и пет"),
    ("ms", "RM20", "dua puluh ringgit", "dua puluh dolar"),
    ("ms", "ke-3", "ketiga", "tiga"),
    ("mt", "5 snin", "ħames snin", "sitt snin"),
    ("my", "၂၁", "နှစ်ဆယ့်တစ်", "နှစ်ဆယ်"),
    ("nb", "27 kr", "syv og tyve kroner", "tjue kroner"),
    ("ne", "३०", "तीस", "तीन"),
    ("nn", "7. mai", "sjuande mai", "åttande mai"),
    ("ro", "21.000", "douăzeci și una de mii", "douăzeci de mii"),
    ("sk", "100", "sto", "jednasto"),
    ("sk", "5.3.2020", "piateho marca dvetisícdvadsať", "tretieho mája dvetisícdvadsať"),
    ("sl", "2.000.000", "dva milijona", "milijon"),
    ("sq", "1/2", "gjysmë", "një"),
    ("sr", "2200", "две хиљаде двеста", "две хиљаде"),
    ("su", "12%", "dua belas persén", "dua belas"),
    ("sw", "20,001", "ishirini elfu na moja", "elfu ishirini na moja"),
    ("ta", "125", "நூற்றி இருபத்தைந்து", "நூற்றி இருபது"),
    ("te", "2,00,015", "రెండు లక్షల పదిహేను", "రెండు వేల పదిహేను"),
    ("tg", "21-ум", "бисту якум", "бисту як"),
]

DIGITS_ONLY = [
    ("ur", "۲٫۵", "2.5", "25"),
    ("mr", "१,२३,४५६", "123456", "123457"),
    ("eu", "1.500", "1500", "1,5"),
    ("uz", "1 500", "1500", "1,5"),
    ("zu", "1,500", "1500", "1.5"),
    ("bo", "༢༥", "25", "26"),
]


@pytest.mark.parametrize(("lang", "text", "same", "near_miss"), [*SCRIPTS, *NUMBERS, *DIGITS_ONLY])
def test_only_spelling_is_forgiven(lang, text, same, near_miss):
    assert_forgiven(lang, text, same, near_miss)


@pytest.mark.parametrize(
    ("lang", "text", "said"),
    [
        ("az", "21000 101000", "iyirmi bir min yüz bir min"),
        ("cs", "2000; 2000000000", "dva tisíce dvě miliardy"),
        ("da", "1100", "tusind ethundrede"),
        ("el", "3090", "τρεις χιλιάδες ενενήντα"),
        ("hr", "22000", "dvadeset dvije tisuće"),
        ("is", "7", "sjö"),
        ("lo", "0; 1000", "ສູນໜຶ່ງພັນ"),
        ("ro", "114", "o sută paisprezece"),
        ("sk", "200", "dvesto"),
        ("sr", "2000000000", "dve milijarde"),
    ],
)
def test_the_libraries_faults_are_mended(lang, text, said):
    assert polywer.normalize(text, lang=lang) == said


@pytest.mark.parametrize("lang", ["ur", "ht", "yo", "umb", "ff"])
def test_digits_stay_digits_where_no_library_spells_them(lang):
    assert polywer.normalize("21", lang=lang) == "21"
    assert all(errors_both_ways(lang, "21", "twenty one"))


@pytest.mark.parametrize(
    ("lang", "text", "words"),
    [
        ("lo", "ຂ້ອຍດື່ມນ້ຳໝົດ", "ຂ້ອຍ ດື່ມ ນ້ຳ ໝົດ"),
        ("km", "ខ្ញុំទៅផ្សារ", "ខ្ញុំ ទៅ ផ្សារ"),
        ("my", "သူစာအုပ်ဖတ်သည်", "သူ စာအုပ် ဖတ်သည်"),
        ("bo", "བཀྲ་ཤིས་བདེ་ལེགས།", "བཀྲ ཤིས བདེ ལེགས"),
    ],
)
def test_unspaced_scripts_count_characters_and_can_be_segmented(lang, text, words):
    assert load_language(lang).unit == "char"
    assert polywer.normalize(text, lang=lang, unit="word") == words


def test_a_user_can_keep_the_serbian_alphabets_apart():
    assert polywer.score("добар дан", "dobar dan", lang="sr", rules=UserRules(keep_script=True)).errors == 2
