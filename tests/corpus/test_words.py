import subprocess
import sys
import unicodedata

import pytest

from coclust.corpus.matrix import build_matrix
from coclust.corpus.text.languages import LANGUAGES, negations, stemmer_name, stop_list
from coclust.corpus.text.stemming import stemmer
from coclust.corpus.text.word_lists import parse_word_list, read_word_list
from coclust.corpus.text_settings import TextSettings
from tests.corpus.helpers import corpus_of, words_of

# A sentence, a content word that must stay whole, and a function word that must go.
SENTENCES = {
    "ar": ("ذهب الأطفال إلى المدرسة في الصباح مع أصدقائهم", "المدرسة", "إلى"),
    "bn": ("আমরা বাজার থেকে মাছ এবং সবজি কিনেছি", "বাজার", "এবং"),
    "da": (
        "Regeringen vil ikke hæve skatten, fordi mange af os har svært ved at få arbejde",
        "arbejde",
        "ikke",
    ),
    "de": ("Die Regierung will die Steuern nicht erhöhen, weil Arbeit fehlt", "arbeit", "nicht"),
    "en": ("The government will not raise taxes, because people need work", "work", "because"),
    "es": ("El gobierno no subirá los impuestos porque falta trabajo", "trabajo", "porque"),
    "fi": ("Hallitus ei nosta veroja, koska ihmiset tarvitsevat työtä", "hallitus", "koska"),
    "fr": ("L'État n'a pas augmenté les impôts, car l’économie va mal", "économie", "pas"),
    "hi": ("सरकार ने किसानों के लिए नई योजना की घोषणा की है", "किसानों", "लिए"),
    "hu": ("A kormány nem emeli az adókat, mert kevés a munka", "munka", "mert"),
    "it": (
        "Il governo non aumenterà le tasse perché teme la crisi dell'economia",
        "economia",
        "perché",
    ),
    "ja": ("政府は経済成長率とコンピューターの輸出について発表しました。", "コンピューター", "は"),
    "mr": ("सरकारने शेतकऱ्यांसाठी नवीन योजना जाहीर केली आहे", "योजना", "आहे"),
    "nl": ("De regering verhoogt de belastingen niet, omdat er weinig werk is", "werk", "omdat"),
    "no": (
        "Regjeringen vil ikke øke skatten, fordi mange av oss ble uten arbeid etter krisen",
        "arbeid",
        "ikke",
    ),
    "pl": ("Rząd nie podniesie podatków, ponieważ brakuje pracy", "pracy", "ponieważ"),
    "pt": ("O governo não vai aumentar os impostos porque falta trabalho", "trabalho", "não"),
    "ro": ("Guvernul nu va mări impozitele pentru că oamenii caută muncă", "muncă", "pentru"),
    "ru": ("Правительство не повысит налоги, потому что людям нужна работа", "работа", "потому"),
    "sv": ("Regeringen vill inte höja skatten eftersom många saknar arbete", "arbete", "inte"),
    "ta": ("அரசு விவசாயிகள் மற்றும் மாணவர்களுக்கு புதிய திட்டம் அறிவித்தது", "விவசாயிகள்", "மற்றும்"),
    "te": ("ప్రభుత్వం రైతులు మరియు విద్యార్థుల కోసం కొత్త పథకం ప్రకటించింది", "రైతులు", "మరియు"),
    "tr": ("Hükümet vergileri artırmayacak çünkü İstanbul'da iş yok", "hükümet", "çünkü"),
    "zh": ("政府宣布了新的经济政策，因为我们需要工作。", "经济", "我们"),
    "other": ("Η κυβέρνηση δεν θα αυξήσει τους φόρους", "κυβέρνηση", "η"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_is_recognised_and_split_into_words(language):
    sentence, content, function = SENTENCES[language]
    matrix = build_matrix(corpus_of([sentence]), TextSettings(min_df=1))
    assert matrix.language == language
    assert content in matrix.words
    assert function not in matrix.words
    assert set(negations(language)) <= set(matrix.stop_words)


@pytest.mark.parametrize("language", [each for each in LANGUAGES if stemmer_name(each)])
def test_the_stems_are_nltks(language):
    from nltk.stem.snowball import SnowballStemmer

    for word in SENTENCES[language][0].lower().split():
        expected = SnowballStemmer(stemmer_name(language).lower()).stem(word)
        assert stemmer(language)(word) == expected


def test_reading_a_table_loads_no_heavy_library():
    script = (
        "import sys; from coclust.corpus import matrix, samples\n"
        "samples.load_sample('survey')\n"
        "print({'nltk', 'sklearn', 'pypdf', 'docx', 'rjieba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_few_plain_words_count_as_english():
    corpus = corpus_of(["apple banana", "banana cherry", "tiger zebra"])
    assert build_matrix(corpus, TextSettings(min_df=1)).language == "en"


def test_the_english_stop_list_drops_no_content_word():
    content = "system bill interest computer research fire back name work state mine"
    assert set(content.split()) & set(stop_list("en")) == set()


def test_a_stem_is_shown_in_its_commonest_form():
    assert words_of("Economies ECONOMY economy, the economy's") == {"economy"}
    assert words_of("tax taxes", stem=False) == {"tax", "taxes"}


def test_accents_and_ligatures_have_one_spelling():
    decomposed = unicodedata.normalize("NFD", "été")
    assert words_of(f"été {decomposed} ÉTÉ &eacute;t&#233; ﬁre fi\xadre") == {"été", "fire"}


def test_numbers_go_and_names_with_digits_stay():
    assert words_of("In 2020, 21st, 3rd, £600m for 5G and CO2") == {"5g", "co2"}


def test_japanese_compounds_are_split():
    assert words_of("経済成長率が高い", language="ja") == {"経済", "成長率", "高"}


@pytest.mark.parametrize("typed", ["won't", "won’t"])
@pytest.mark.parametrize("written", ["won't", "Won’t", "won&#39;t", "won&amp;rsquo;t"])
def test_apostrophes_of_any_shape_match(typed, written):
    assert words_of(f"It {written} start") == {"start"}
    assert words_of(f"It {written} start", keep_words=(typed,)) == {"won't", "start"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_stop_list_is_normalised_like_the_text(encoding):
    saved = "Hotels\r\nO’Hare, cafe\u0301\r\nwi-fi\r\n".encode(encoding)
    stop_words = read_word_list("stop.txt", saved, phrases=False)
    assert words_of("hotel O'Hare café Wi-Fi room", stop_words=stop_words) == {"room"}
    assert words_of("hotel room", stop_words=("\ufeffHotel ",)) == {"room"}


def test_spaces_part_stop_words_unless_they_make_a_phrase():
    assert parse_word_list("health care, a b c", phrases=True) == ("health care", "a", "b", "c")
    assert parse_word_list("health care", phrases=False) == ("health", "care")


def test_negations_can_be_kept():
    assert words_of("not clean, no soap") == {"clean", "soap"}
    assert words_of("not clean, no soap", keep_words=negations("en")) >= {"not", "no"}


@pytest.mark.parametrize(
    "text",
    [
        '<div class="post big">rocket<br/>launch</div>&nbsp;&amp;&quot;',
        "&lt;p&gt;rocket&lt;/p&gt; launch",
        "<!DOCTYPE html><style>p {color: red}</style><!-- menu -->rocket <b>launch</b>",
        "rocket https://example.org/path?x=1 (www.example.org) example.com launch",
        "[rocket](http://example.org/page) <jo.bloggs@mail.example.org> launch",
        "From: Jo\r\nSubject: Re: rocket\r\nReceived: by\r\n\tsmtp\r\nLines: 3\r\n\r\nlaunch",
        "In article <1@news.example>, jo@example.org writes:\n> rocket launch",
    ],
)
def test_markup_addresses_and_mail_headers_are_not_words(text):
    assert words_of(text) == {"rocket", "launch"}


def test_prose_that_resembles_markup_stays():
    assert words_of("Date: awful\nprice <cost but value> zero") == {
        *("date", "awful", "price", "cost", "value", "zero")
    }
