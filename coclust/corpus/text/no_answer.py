"""What people and programs write in a cell in place of an answer.

There are two kinds. A code such as "Did not answer" or -99 says that there is no answer, so its
row is outside the base. "Nothing" or "Don't know" is an answer with nothing to say, and counts.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from coclust.corpus.model import NO_ANSWER, NOTHING_TO_SAY
from coclust.corpus.text.boilerplate import boilerplate
from coclust.corpus.text_settings import TextSettings

_LONGEST_CODE = 40  # characters
_LONGEST_RUN = 160  # of several codes in a row

_NO_ANSWER = """
na, nan, nat, null, missing, blank, empty, undefined, unknown, skip, skipped, rf, dk/na, ns/nc
not applicable, not available, not answered, not provided, not specified, not stated, not asked
no answer, no response, no reply, no data, no text, did not answer, did not respond, unanswered
no answer given, no response given, left blank, refused, prefer not to say, prefer not to answer
no abstract, no abstract available, abstract not available, abstract unavailable, without abstract
no description, no description available, no description provided, no positive, no negative
deleted, removed, sans objet, sans réponse, k.a., keine angabe, keine angaben, keine antwort
no aplica, sin respuesta, no contesta, n.v.t., brak, нет ответа
"""
_NOTHING = """
no, nope, nil, none, nothing, not really, no comment, no comments, no opinion, no idea
no suggestion, no suggestions, no further comment, no further comments, nothing to add
nothing else, nothing to say, none at all, nothing at all, nothing really, nothing much
nothing in particular, none at this time, don't know, i don't know, do not know, i do not know
dunno, idk, dk, not sure, unsure, no thanks, no thank you, anything else
ras, rien, rien à signaler, néant, aucun, aucune, sans avis, nsp, je ne sais pas
keine ahnung, kein kommentar, nichts, keine, weiß nicht
nada, ninguno, ninguna, no sé, sin comentarios
nenhum, nenhuma, não sei, nada a declarar, sem comentários, niente, nulla, nessuno, non so
geen, geen idee, geen mening, niets, weet niet, vet ej, ved ikke, vet ikke, nie wiem
не знаю, ничего, затрудняюсь ответить, yok, bilmiyorum, لا يوجد, لا شيء
无, 没有, 暂无, 無, 不知道, なし, 無し, 特になし, 特に無し, 特にない, 特にありません, わからない
없음, 없다, 없습니다, 모름, ไม่มี, tidak ada, không có
"""
# Survey programs mark a gap with a negative number, a run of nines or a sign; Excel with #REF!.
_NUMBER_OR_SIGN = re.compile(
    r"(?:-\d{1,4}|9+[789])(?:\.0+)?|[-–—_.?/*\s]+|x+|#(?:value|ref|name|div/0)[!?]", re.IGNORECASE
)
_NOT_LETTERS = re.compile(r"[\W_]+")


def wording(cell: str) -> str:
    """The letters and digits alone, so that "Don't know." and "dont know" are one wording."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", cell).casefold())


_CODES, _NOTHINGS = (
    frozenset(map(wording, re.split("[,\n]", each.strip()))) for each in (_NO_ANSWER, _NOTHING)
)
_PAUSE = re.compile(r"//|[.,;!?]\s|\n")


def non_answers(
    texts: Sequence[str], settings: TextSettings, by_meaning: Mapping[str, str]
) -> list[str]:
    """For each text NO_ANSWER, NOTHING_TO_SAY, or "" if it is a real answer.

    The user's word goes first, then the lists here, and then what was found `by_meaning`.
    """
    said = users_wordings(settings)

    def kind(text: str) -> str:
        if said and (own := said.get(wording(text))) is not None:
            return own
        return _listed_kind(text) or by_meaning.get(text, "")

    kinds = {text: kind(text) for text in set(texts)}
    return [kinds[text] for text in texts]


def users_wordings(settings: TextSettings) -> dict[str, str]:
    lists = {
        NOTHING_TO_SAY: settings.nothing_to_say,
        NO_ANSWER: settings.no_answer,
        "": settings.real_answers,
    }
    return {key: kind for kind, own in lists.items() for each in own if (key := wording(each))}


def _listed_kind(text: str) -> str:
    """A document may be several cells with blank lines between, or run on: "No. Nothing else"."""
    if len(text) > _LONGEST_RUN or not text.strip():
        return ""
    if all(_is_code(cell) for cell in text.split("\n\n") if cell.strip()):
        return NO_ANSWER
    said = [each for each in _PAUSE.split(text) if any(map(str.isalnum, each))]
    if _says_nothing(text) or (
        any(map(_says_nothing, said))
        and all(_says_nothing(each) or _is_code(each) for each in said)
    ):
        return NOTHING_TO_SAY
    return ""


def is_no_answer(cell: str) -> bool:
    """Whether all of `cell` is of either kind, such as NA, -99, "None" or "[No abstract]".

    A lone "No" is not: in a column that is no text, it is a value.
    """
    return _is_code(cell) or (_says_nothing(cell) and wording(cell) != "no")


def _says_nothing(cell: str) -> bool:
    return len(cell.strip()) <= _LONGEST_CODE and wording(cell) in _NOTHINGS


def _is_code(cell: str) -> bool:
    cell = cell.strip()
    return 0 < len(cell) <= _LONGEST_CODE and (
        wording(cell) in _CODES or bool(_NUMBER_OR_SIGN.fullmatch(cell))
    )


def is_placeholder(text: str) -> bool:
    """Whether a program wrote all of `text`, as it does "<Media omitted>"."""
    text = without_codes(text)
    added = {place for span in boilerplate(text) for place in range(*span)}
    return bool(added) and all(at in added for at, sign in enumerate(text) if sign.isalnum())


def without_codes(text: str) -> str:
    """A document of several cells at the same length, with those of either kind blanked."""
    cells = text.split("\n\n")
    if len(cells) == 1:
        return text
    return "\n\n".join(" " * len(cell) if is_no_answer(cell) else cell for cell in cells)
