"""What a column's name says about it."""

import re

TEXT_NAMES = {"text", "texte", "texto", "body", "content", "contents", "document", "abstract"}
TEXT_NAMES |= {"comment", "comments", "answer", "response", "review", "feedback", "message"}
TEXT_NAMES |= {"description", "tweet", "sentence"}
LABEL_NAMES = ("label", "class", "category", "topic", "newsgroup", "folder", "target")
ID_NAMES = {"id", "key", "uuid", "file", "filename", "name", "row", "respondent", "doc"}

_KNOWN_NAMES = TEXT_NAMES | ID_NAMES | set(LABEL_NAMES)
_WEB_OF_SCIENCE_ABSTRACT = "AB"
_ENDS_IN_ID = re.compile(r"[\W_](?i:id)$|[a-z]I[Dd]$")
# A question mark, a question's number, or the words with which forms ask without a question mark.
_QUESTION = re.compile(
    r"[?？¿؟]|^Q\d+\w?[.:)]? \w|in your own words|^(describe|explain|tell us|any (other|further))\b"
    r"|\bplease (tell|describe|explain|share|list|specify|comment|write|let us|give us|use this)\b",
    re.IGNORECASE,
)


def is_known_name(cell: str) -> bool:
    return cell.strip().lower() in _KNOWN_NAMES


def is_id_name(name: str) -> bool:
    return name.strip().lower() in ID_NAMES or ends_in_id(name)


def ends_in_id(name: str) -> bool:
    return bool(_ENDS_IN_ID.search(name.strip()))


def has_text_name(name: str) -> bool:
    parts = re.split(r"[\W_]+", name.lower())
    is_named = not TEXT_NAMES.isdisjoint(parts) or name == _WEB_OF_SCIENCE_ABSTRACT
    return is_named and not ends_in_id(name)


def is_question(name: str) -> bool:
    return bool(_QUESTION.search(name[:1000]))
