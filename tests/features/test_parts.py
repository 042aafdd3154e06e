import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust.features.meaning.parts import MOST_PARTS, part_spans


@pytest.mark.parametrize(
    ("language", "text", "parts"),
    [
        ("en", "Cold eggs. Kind staff!", "Cold eggs.|Kind staff!"),
        ("en", "Cold eggs.Kind staff", "Cold eggs.|Kind staff"),
        ("en", "Cold eggs, but kind staff", "Cold eggs|kind staff"),
        ("en", "Cold eggs; kind staff\nloud street", "Cold eggs|kind staff|loud street"),
        ("en", "war,jobs and tax/debt // schools & roads", "war|jobs|tax|debt|schools|roads"),
        ("en", "1. Jobs 2,000 lost - 24/7 n/a", "Jobs 2,000 lost|24/7 n/a"),
        ("en", "Ask Dr. Lee or J. Smith e.g. at 3.30", "Ask Dr. Lee or J. Smith e.g. at 3.30"),
        ("en", "I didn't. See https://a.org/bus/map, ok", "I didn't.|See https://a.org/bus/map|ok"),
        ("en", "i like a sandy en suite", "i like a sandy en suite"),
        ("en", "?!", "?!"),
        ("de", "Z. B. kalte Eier und nettes Personal", "Z. B. kalte Eier|nettes Personal"),
        ("es", "¿Limpio y barato? Pero ruidoso", "¿Limpio|barato?|ruidoso"),
        ("fr", "Il y a du bruit mais c'est propre", "Il y a du bruit|c'est propre"),
        ("ru", "Чисто и тихо. Дорого", "Чисто|тихо.|Дорого"),
        ("zh", "早餐很冷，房间小但是员工很友好。好！", "早餐很冷|房间小|员工很友好。|好！"),
        ("ja", "朝食は冷たく、部屋は狭い。「親切！」", "朝食は冷たく|部屋は狭い。|「親切！」"),
        ("hi", "खाना ठंडा था। कमरा साफ और बड़ा था।", "खाना ठंडा था।|कमरा साफ|बड़ा था।"),
        ("ur", "کھانا ٹھنڈا تھا۔ کمرہ صاف، بڑا", "کھانا ٹھنڈا تھا۔|کمرہ صاف|بڑا"),
        ("th", "อาหารเย็น ห้องสะอาด", "อาหารเย็น|ห้องสะอาด"),
        ("other", "ምግቡ ቀዝቃዛ ነው። ክፍሉ ንጹህ ነው።", "ምግቡ ቀዝቃዛ ነው።|ክፍሉ ንጹህ ነው።"),
        ("other", "Սառը էր։ Մաքուր էր։", "Սառը էր։|Մաքուր էր։"),
    ],
)
def test_an_answer_is_cut_into_sentences_clauses_and_items(language, text, parts):
    assert "|".join(text[start:end] for start, end in part_spans(text, language)) == parts


@given(
    st.lists(st.sampled_from(["x z", "c", " ", ". ", ", but ", "\n", "/", "。", "é"]), max_size=200)
)
def test_parts_are_in_order_and_lose_no_word(pieces):
    text = "".join(pieces)
    spans = part_spans(text)
    ends = [place for span in spans for place in span]
    assert ends == sorted(ends) and ends[0] >= 0 and ends[-1] <= len(text)
    assert len(spans) <= MOST_PARTS
    assert sum(text[start:end].count("c") for start, end in spans) == text.count("c")
