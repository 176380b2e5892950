import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways

FORGIVEN = [
    ("an aluminium disc", "an aluminum disk", "an aluminum desk"),
    ("agonisingly slow behaviourists", "agonizingly slow behaviorists", "agonizing slow behaviorists"),
    ("a fibreglass centrepiece", "a fiberglass centerpiece", "a fiberglass centerpieces"),
    ("the councillor unravelled it", "the councilor unraveled it", "the counselor unraveled it"),
    ("they revelled", "they reveled", "they revealed"),
    ("aesthetic homoeopathy", "esthetic homeopathy", "ascetic homeopathy"),
    ("it smouldered", "it smoldered", "it moldered"),
    ("ten tonnes", "Ten tonnes", "ten tons"),
    ("\x1b[38;5;71mwell \x1b[0mdo\x1b[31mne\x1b[0m", "well done", "well [31m done"),
    ("a £3m deal", "a three million pound deal", "a three billion pound deal"),
    ("$2.5m", "$2,500,000", "$2.5"),
    ("a 3m ladder", "a three meter ladder", "a three million ladder"),
    ("$20/hour", "twenty dollars an hour", "twenty dollars a day"),
    ("open 2pm-5:30pm", "open two pm to five thirty pm", "open two pm or five thirty pm"),
    ("a 16:9 screen", "a sixteen to nine screen", "a nine to sixteen screen"),
    ("130/85 mmHg", "one thirty over eighty five millimeters of mercury", "130/95 mmHg"),
    ("~40 people", "about forty people", "above forty people"),
    ("2^8", "two to the power of eight", "two times eight"),
    ("tea w/o milk", "tea without milk", "tea with milk"),
    ("in FY2031", "in fiscal year twenty thirty one", "in calendar year twenty thirty one"),
    ("ftp://files", "ftp colon slash slash files", "ftp comma slash slash files"),
    ("it's been cold", "it has been cold", "it was been cold"),
    ("who'd know", "who would know", "who could know"),
    ("Mary'll come", "Mary will come", "Mary well come"),
    ("we shouldn't've gone", "we should not have gone", "we should have gone"),
    ("they don't mind", "they do not mind", "they did not mind"),
    ("let's go", "let us go", "lets go"),
    ("I'm gonna win", "I am going to win", "I am gone to win"),
    ("the cat's tired", "The cat’s tired.", "the cat is tired"),
    ("Mr. Okafor", "mister Okafor", "missus Okafor"),
    ("Ms. Okafor", "miz Okafor", "miss Okafor"),
    ("St. Mary Dr.", "saint Mary drive", "saint Mary driver"),
    ("pens, ink, etc.", "pens ink et cetera", "pens ink"),
    ("R&D", "R and D", "R D"),
    ("my favourite neighbours", "my favorite neighbors", "my favorite neighbor"),
    ("four hours", "Four hours", "for hours"),
    ("they organised it", "they organized it", "they organize it"),
    ("a prize", "A prize", "a prise"),
    ("two analyses", "Two analyses", "two analyzes"),
    ("ten centimetres", "ten centimeters", "ten centimeter"),
    ("she travelled", "she traveled", "she travels"),
    ("they filled it", "They filled it", "they filed it"),
    ("a paediatric ward", "a pediatric ward", "a podiatric ward"),
    ("the defence catalogue", "the defense catalog", "the defense catalogs"),
    ("the southwest wind", "the south west wind", "the south east wind"),
    ("a wildcard on the savanna", "a wild card on the savannah", "a wild cart on the savannah"),
    ("press * and/or 5", "press star and slash or five", "press start and or five"),
    ("it is all right", "it is alright", "it is all write"),
    ("the B.B.C. news", "the b b c news", "the a b c news"),
    ("a CT scan", "a C T scan", "a C D scan"),
    ("a long-term plan", "a longterm plan", "a long plan"),
    ("er, hmm, fine", "fine", "her fine"),
    ("the ER", "the er", "the"),
    ("mm-hmm", "mhm", "uh-uh"),
    ("1,250,000", "one million two hundred and fifty thousand", "one million two hundred and fifteen thousand"),
    ("2500", "twenty five hundred", "twenty five thousand"),
    ("100", "a hundred", "two hundred"),
    ("the 23rd", "the twenty-third", "the twenty three"),
    ("3.07", "three point oh seven", "three point seven"),
    ("-12°F", "negative twelve degrees fahrenheit", "twelve degrees fahrenheit"),
    ("3/8", "three eighths", "three eights"),
    ("1/2", "a half", "1 2"),
    ("2½ kg", "two and a half kilos", "two and a half grams"),
    ("in 1907", "in nineteen oh seven", "in nineteen seventy"),
    ("the '60s", "the sixties", "the sixteens"),
    ("5-9 years", "5 to 9 years", "59 years"),
    ("call 555-010-4477", "call five five five oh one oh double four double seven", "call 555-010-4478"),
    ("agent 007", "agent double oh seven", "agent 7"),
    ("$3.99", "three ninety nine", "399"),
    ("$3.99", "3 dollars and 99 cents", "3:99"),
    ("£5", "five pounds", "5 lb"),
    ("$4.2B", "4.2 billion dollars", "4.2 million dollars"),
    ("1.5 million", "1,500,000", "1,050,000"),
    ("12.5%", "twelve and a half per cent", "twelve and a half"),
    ("twenty mg", "20 milligrams", "twenty mcg"),
    ("90 km/h", "ninety kilometres an hour", "ninety miles an hour"),
    ("2 t-shirts", "two t shirts", "two tons shirts"),
    ("9:05 a.m.", "five past nine in the morning", "9:05 p.m."),
    ("4:45", "a quarter to five", "a quarter to four"),
    ("1:50", "one fifty", "150"),
    ("6pm", "6:00 P.M.", "6 am"),
    ("March 3, 1999", "March the third, nineteen ninety-nine", "March the third, nineteen ninety"),
    ("2021-11-30", "30 November 2021", "30 October 2021"),
    ("44 BC", "forty four B.C.", "forty four AD"),
    ("World War II", "World War 2", "World War III"),
    ("Henry VIII", "Henry the eighth", "Henry the seventh"),
    ("6'2\"", "six foot two", "six foot ten"),
    ("130/85", "one thirty over eighty five", "one thirty over eighty"),
    ("$5-$10", "5 to 10 dollars", "5 to 10 pounds"),
    ("5%-10%", "five percent to ten percent", "five to ten"),
    ("$1M", "a million dollars", "a billion dollars"),
    ("4 GB", "four gigs", "4 Gb"),
    ("3.11.7", "three point eleven point seven", "3.1.17"),
    ("see example.org", "see example dot org", "see example dot com"),
    ("rock 'n' roll is goin'", "rock and roll is going", "rock and roll is gone"),
    ("No. 9", "number nine", "nine"),
    ("Q3 and COVID-19", "Q three and covid nineteen", "Q three and covid minus nineteen"),
    ("42", "forty-two", "forty, two"),
    ("42", "forty two", "40 2"),
    ("beats/minute", "beats per minute", "beats plus minute"),
    ("a / b", "a divided by b", "a times b"),
    ("two pills/day", "two pills a day", "two pills a week"),
    ("visits/hour", "visits an hour", "visits a day"),
    ("visits/week", "visits per week", "visits per month"),
    ("visits/month", "visits a month", "visits a year"),
    ("visits/year", "visits a year", "visits a week"),
    ("£2b", "two billion pounds", "two million pounds"),
    ("drafts", "draughts", "droughts"),
    ("drafty", "draughty", "droughty"),
    ("draftsman", "draughtsman", "draughtsmen"),
    ("checkbook", "chequebook", "chequebooks"),
    ("checkered", "chequered", "checked"),
    ("graying", "greying", "grazing"),
    ("cozier", "cosier", "closer"),
    ("sheik", "sheikh", "Sikh"),
    ("woolly", "wooly", "wholly"),
    ("cataloged", "catalogued", "cataloguing"),
    ("worshiped", "worshipped", "worshipping"),
    ("cipher", "cypher", "cider"),
    ("siphon", "syphon", "symphony"),
    ("phony", "phoney", "phone"),
    ("filet", "fillet", "filled"),
    ("flier", "flyer", "fryer"),
    ("calipers", "callipers", "calibers"),
    ("molt", "moult", "mould"),
    ("omelets", "omelettes", "omelette"),
    ("succor", "succour", "sucker"),
    ("tricolor", "tricolour", "colour"),
    ("goiter", "goitre", "guitar"),
    ("miter", "mitre", "metre"),
    ("advertisement", "advertizement", "advertising"),
    ("trialed", "trialled", "trailed"),
    ("eon", "aeon", "ion"),
    ("remold", "remould", "remote"),
]


@pytest.mark.parametrize(("text", "same", "near_miss"), FORGIVEN)
def test_forgiven(text, same, near_miss):
    assert_forgiven("en", text, same, near_miss)


def test_india_counts_in_lakhs():
    assert_forgiven("en-IN", "₹2,50,000", "two lakh fifty thousand rupees", "two lakh fifteen thousand rupees")
    assert all(errors_both_ways("en", "250,000", "two lakh fifty thousand"))


@pytest.mark.parametrize(
    ("text", "default"),
    [
        ("She's paid $1,200.50.", "she is paid one thousand two hundred dollars fifty cents"),
        ("In 1984, at 7:05 pm", "in nineteen eighty four at seven oh five pm"),
        ("1 km, 2 km, 6 ½ lbs", "one kilometer two kilometers six and a half pounds"),
        ("Um, the grey colour", "the grey colour"),
    ],
)
def test_default_reading(text, default):
    assert polywer.normalize(text, lang="en") == default


@pytest.mark.parametrize("near_miss", ["2025", "twenty twenty five", "two thousand and twenty-five"])
def test_a_near_miss_costs_its_distance_to_the_nearest_reading(near_miss):
    assert errors_both_ways("en", "2024", near_miss) == (1, 1)


def test_the_errors_of_a_near_miss_do_not_cancel_out():
    assert polywer.score("$2.45 to $2.55", "45 cents to two dollars and fifty five", lang="en").errors == 2


def test_a_reading_may_leave_a_word_to_its_neighbour():
    said = "earnings per share will be in the range of {} for the whole year"
    assert errors_both_ways("en", said.format("$2.35 cents"), said.format("$2.35")) == (0, 0)
