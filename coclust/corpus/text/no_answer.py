"""What people and programs write in a cell that has no answer."""

import re
import unicodedata

from coclust.corpus.text.boilerplate import boilerplate

_LONGEST_CODE = 40  # characters

_CODES = """
na, nan, nat, null, nil, none, nothing, missing, blank, empty, undefined, unknown, skip, skipped
not applicable, not available, not answered, not provided, not specified, not stated, not asked
no answer, no response, no reply, no data, no text, no comment, no comments, no opinion, no idea
no further comment, no further comments, nothing to add, nothing else, nothing to say, none at all
nothing really, nothing in particular, none at this time, don't know, i don't know, do not know
idk, dk, dk/na, not sure, unsure, refused, prefer not to say, prefer not to answer
no abstract, no abstract available, abstract not available, abstract unavailable, without abstract
no description, no description available, no description provided, no positive, no negative
deleted, removed
ras, rien, rien à signaler, néant, aucun, aucune, sans objet, sans avis, nsp, je ne sais pas
k.a., keine angabe, keine angaben, keine ahnung, kein kommentar, nichts, keine, weiß nicht
nada, ninguno, ninguna, ns/nc, no sé, no aplica, sin comentarios, sin respuesta
nenhum, nenhuma, não sei, nada a declarar, sem comentários, niente, nulla, nessuno, non so
n.v.t., geen, geen idee, geen mening, niets, weet niet, vet ej, ved ikke, vet ikke, brak, nie wiem
нет ответа, не знаю, ничего, затрудняюсь ответить, yok, bilmiyorum, لا يوجد, لا شيء
无, 没有, 暂无, 無, 不知道, なし, 無し, 特になし, 特に無し, 特にない, 特にありません, わからない
없음, 없다, 없습니다, 모름, ไม่มี, tidak ada, không có
"""
# Survey programs mark a gap with a negative number, a run of nines or a sign; Excel with #REF!.
_NUMBER_OR_SIGN = re.compile(
    r"(?:-\d{1,4}|9+[789])(?:\.0+)?|[-–—_.?/*\s]+|x+|#(?:value|ref|name|div/0)[!?]", re.IGNORECASE
)
_NOT_LETTERS = re.compile(r"[\W_]+")


def _letters(cell: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", cell).casefold())


_KNOWN = frozenset(map(_letters, re.split("[,\n]", _CODES.strip())))


def is_no_answer(cell: str) -> bool:
    """Whether all of `cell` is a code such as NA, -99, "n/a" or "[No abstract available]"."""
    cell = cell.strip()
    return 0 < len(cell) <= _LONGEST_CODE and (
        _letters(cell) in _KNOWN or bool(_NUMBER_OR_SIGN.fullmatch(cell))
    )


def has_no_answer(text: str) -> bool:
    """The same for a document, which may be several cells with blank lines between them."""
    cells = [cell for cell in text.split("\n\n") if cell.strip()]
    return bool(cells) and all(is_no_answer(cell) or _is_placeholder(cell) for cell in cells)


def _is_placeholder(cell: str) -> bool:
    """Whether a program wrote all of `cell`, as it does "<Media omitted>"."""
    added = {place for span in boilerplate(cell) for place in range(*span)}
    return bool(added) and all(at in added for at, sign in enumerate(cell) if sign.isalnum())


def without_codes(text: str) -> str:
    """`text` at the same length, with each cell that is only such a code blanked."""
    cells = text.split("\n\n")
    return "\n\n".join(" " * len(cell) if is_no_answer(cell) else cell for cell in cells)
