import subprocess
import sys
import unicodedata

import pytest

from coclust.corpus.matrix import build_matrix
from coclust.corpus.text.languages import LANGUAGES, negations, stop_list
from coclust.corpus.text.markup import prose
from coclust.corpus.text.stemming import has_nltk_stemmer, stemmer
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
    "bg": (
        "Правителството няма да повиши данъците, защото хората търсят работа",
        "работа",
        "защото",
    ),
    "ca": (
        "El govern no apujarà els impostos perquè falta feina amb aquesta crisi",
        "feina",
        "perquè",
    ),
    "cs": ("Vláda nezvýší daně, protože lidé potřebují práci", "vláda", "protože"),
    "el": ("Η κυβέρνηση δεν θα αυξήσει τους φόρους", "κυβέρνηση", "τους"),
    "et": ("Valitsus ei tõsta makse, sest inimesed vajavad tööd", "valitsus", "sest"),
    "fa": ("دولت مالیات را افزایش نمی‌دهد زیرا مردم به کار نیاز دارند", "دولت", "زیرا"),
    "he": ("הממשלה לא תעלה את המסים כי אנשים צריכים עבודה", "עבודה", "את"),
    "hr": ("Vlada neće povećati poreze jer tisuće ljudi još uvijek traže posao", "posao", "jer"),
    "id": ("Pemerintah tidak akan menaikkan pajak karena rakyat perlu kerja", "pajak", "karena"),
    "ko": ("정부는 사람들이 일자리를 원해서 세금을 올리지 않았습니다", "세금", "않다"),
    "lt": ("Vyriausybė nedidins mokesčių, nes žmonėms reikia darbo", "darbo", "nes"),
    "lv": ("Valdība nepaaugstinās nodokļus, jo cilvēkiem vajag darbu", "darbu", "jo"),
    "sk": ("Vláda nezvýši dane, pretože ľudia potrebujú prácu", "vláda", "pretože"),
    "sl": ("Vlada ne bo zvišala davkov, ker ljudje potrebujejo delo", "delo", "ker"),
    "sr": ("Влада неће повећати порезе јер људи још увек траже посао", "посао", "јер"),
    "sw": ("Serikali haitaongeza kodi kwa sababu watu wanahitaji kazi", "kazi", "kwa"),
    "th": ("รัฐบาลจะไม่ขึ้นภาษีเพราะน้ำแพงมากครับ", "น้ำ", "ครับ"),
    "tl": ("Hindi itataas ng pamahalaan ang buwis dahil kailangan ng mga tao", "buwis", "mga"),
    "uk": ("Уряд не підвищить податки, тому що людям потрібна робота", "робота", "що"),
    "ur": ("حکومت ٹیکس نہیں بڑھائے گی کیونکہ لوگوں کو کام چاہیے", "حکومت", "نہیں"),
    "vi": ("Chính phủ sẽ không tăng thuế vì người dân cần việc làm", "thuế", "không"),
    "other": ("Ni fydd y llywodraeth yn codi trethi oherwydd bod angen gwaith", "gwaith", "y"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_is_recognised_and_split_into_words(language):
    sentence, content, function = SENTENCES[language]
    matrix = build_matrix(corpus_of([sentence]), TextSettings(min_df=1))
    assert matrix.language == language
    assert content in matrix.words
    assert function not in matrix.words
    assert set(negations(language)) <= set(matrix.stop_words)


@pytest.mark.parametrize("language", [each for each in LANGUAGES if has_nltk_stemmer(each)])
def test_the_stems_are_nltks(language):
    from nltk.stem.snowball import SnowballStemmer

    for word in SENTENCES[language][0].lower().replace("ș", "ş").split():
        expected = SnowballStemmer(LANGUAGES[language].lower()).stem(word)
        assert stemmer(language)(word) == expected


def test_reading_a_table_loads_no_heavy_library():
    script = (
        "import sys; from coclust.corpus import matrix, samples\n"
        "samples.load_sample('survey')\n"
        "print({'nltk', 'sklearn', 'pypdf', 'docx', 'rjieba', 'mecab_ko'} & set(sys.modules))"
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


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        (
            "ja",
            "へやがきれいでした。うどんはおいしかった、おいしい",
            {"へや", "きれい", "うどん", "おいしい"},
        ),
        ("ja", "経済が悪いとｺﾝﾋﾟｭｰﾀｰも高い", {"経済", "悪い", "コンピューター", "高い"}),
        ("ko", "버스가 비싸요. 버스는 너무 비쌉니다", {"버스", "비싸다"}),
        ("ko", unicodedata.normalize("NFD", "도서관에서 물을"), {"도서관", "물"}),
        ("th", "รถเมล์แพงมากครับ รถเมล์สกปรกค่ะ", {"รถเมล์", "แพง", "สกปรก"}),
    ],
)
def test_scripts_without_spaces_give_dictionary_words(language, text, words):
    assert words_of(text, language=language) == words
    assert words_of(text, language=language, stop_words=tuple(words)[1:]) == {next(iter(words))}


def test_japanese_and_korean_negations_can_be_kept():
    assert "ない" in words_of("良くない", language="ja", keep_words=negations("ja"))
    assert "않다" in words_of("깨끗하지않다", language="ko", keep_words=negations("ko"))


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("el", "ΤΟ ΛΕΩΦΟΡΕΙΟ ΕΙΝΑΙ, το λεωφορείο, Λεωφορείο, τα λεωφορεία", "λεωφορείο"),
        ("el", "ΘΟΡΥΒΟΣ θόρυβος θόρυβος θόρυβο", "θόρυβος"),
        ("tr", "IŞIK Işık ışık ışıklar NASIL İÇİN", "ışık"),
        ("tr", "İNTERNET INTERNET İnternet'te internet", "internet"),
        ("ro", "ședință ședință şedinţă ŞEDINŢĂ ședințele şi și", "ședință"),
        ("ro", "studenți studenţi studenților", "studenți"),
        ("hu", "erdő erdõ erdőből erdőtől ERDŐ", "erdő"),
    ],
)
def test_capitals_and_legacy_letters_make_one_word(language, text, word):
    assert words_of(text, language=language) == {word}


@pytest.mark.parametrize(
    "text",
    [
        "behaviour behaviour behavior behavioural behaviors",
        "organised organised organize organisation organizations",
        "analysed analysed analyze analyzing",
        "centre centre center centres centred",
        "licence licence license licensed",
        "catalogue catalogue catalog catalogues catalogued",
        "paediatric paediatric pediatric",
        "programme programme program programmes",
        "travelled travelled traveled",
        "e-mail e-mail email E-mails",
        "children children child children's",
        "paid paid pay paying",
        "buses buses bus",
        "crises crises crisis",
        "advertise advertise advertising advertisement",
        "precise precise precision",
    ],
)
def test_variants_and_inflections_are_one_word_in_its_commonest_form(text):
    assert words_of(text) == {text.split()[0]}


def test_words_that_only_look_like_variants_stay_apart():
    text = "hour hor tour tor pour por prise prize timbre timber poet pet shoe tyre tire"
    assert words_of(text) == set(text.split())
    assert words_of("colour color child children", variants=False) == {
        *("colour", "color", "child", "children")
    }
    assert words_of("color colour child children", stem=False) == {"color", "child", "children"}


def test_commas_part_the_words_of_a_setting():
    assert words_of("not clean, no soap", keep_words=("not,no",)) == {"not", "no", "clean", "soap"}
    assert words_of("clean soap towel", stop_words=("clean, soap",)) == {"towel"}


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
        "RT @space_news: rocket launch via @José.bloggs",
        "rocket_x000D_\nlaunch",
        "rocket.\\nlaunch\\r\\n",
        "<Media omitted>\nrocket [inaudible 00:01:02] launch\n\u200eimage omitted",
        "rocket launch\nIMG-01.jpg (file attached)\nThis message was deleted",
        "rocket launch\n\n[No abstract available]\n\nNA",
        "Rocket launch. © 2021 Example Press Ltd. All rights reserved.",
        "Rocket launch. (C) 2019 The Authors. Published by Example B.V. under an open licence.",
        "Rocket launch. Copyright 2020, the author(s), under exclusive licence to Example.",
        "© 2019 Example B.V. The rocket launch",
        "© 2019, Example Science+Business Media. Rocket launch",
    ],
)
def test_markup_addresses_and_mail_headers_are_not_words(text):
    assert words_of(text) == {"rocket", "launch"}


def test_prose_that_resembles_markup_stays():
    assert words_of("Date: awful\nprice <cost but value> zero") == {
        *("date", "awful", "price", "cost", "value", "zero")
    }
    text = "RT-PCR copyright law (c) applies, image omitted here, none left"
    assert words_of(text) == {
        *("rt", "pcr", "copyright", "law", "applies", "image", "omitted", "left")
    }


def test_handles_can_be_kept():
    assert words_of("@Big_Air lost it", keep_handles=True) == {"@big_air", "lost"}


def test_the_prose_of_a_text_is_what_its_writer_said():
    text = "RT @jo: The <b>bus</b> is   late &amp; cold https://example.org/x\n\nn/a"
    assert prose(text) == "The bus is late & cold"
