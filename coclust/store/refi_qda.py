"""Codebooks in the REFI-QDA standard (.qdc), which NVivo, ATLAS.ti and MAXQDA exchange.

A code there has only a name and a description. Our other columns follow the description, each
under a label such as "Words:", so that they come back when the file is read again.
"""

import re
import uuid
from typing import Any

import pandas as pd
from lxml import etree

from coclust.corpus.read.unpacking import File, reading
from coclust.errors import InputError
from coclust.release import __version__
from coclust.store.codebook_layouts import HEADINGS, codebook_entries

_NAMESPACE = "urn:QDA-XML:codebook:1.0"
_LABELLED = [field for field in HEADINGS if field not in ("name", "parent", "description")]
_LABEL = re.compile(rf"(?:\A|\n\n)({'|'.join(map(str.capitalize, _LABELLED))}): ")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def qdc_bytes(table: pd.DataFrame) -> bytes:
    """From a codebook's table, in which each parent stands above its sub-themes."""
    origin = f"Coclust Explorer {__version__}"
    book = etree.Element(f"{{{_NAMESPACE}}}CodeBook", origin=origin, nsmap={None: _NAMESPACE})
    elements = {"": etree.SubElement(book, f"{{{_NAMESPACE}}}Codes")}
    for row in table.astype(str).replace(_NOT_IN_XML, " ", regex=True).to_dict("records"):
        name, parent = row["name"], row["parent"]
        elements[name] = code = etree.SubElement(
            elements[parent],
            f"{{{_NAMESPACE}}}Code",
            # The same theme gets the same id in every export.
            guid=str(uuid.uuid5(uuid.NAMESPACE_URL, f"{_NAMESPACE}/{parent}/{name}")),
            name=name,
            isCodable="true",
        )
        parts = [f"{field.capitalize()}: {row[field]}" for field in _LABELLED if row[field]]
        if description := "\n\n".join(filter(None, [row["description"], *parts])):
            etree.SubElement(code, f"{{{_NAMESPACE}}}Description").text = description
    return etree.tostring(book, xml_declaration=True, encoding="utf-8", pretty_print=True)


def qdc_entries(file: File) -> list[dict[str, Any]]:
    """The arguments of the edit `import_codebook`. Any version of the standard will do."""
    with reading(file.name):
        book = etree.fromstring(file.data, etree.XMLParser(resolve_entities=False))
    rows, paths = [], []
    for code in book.iter("{*}Code"):
        description, *labelled = _LABEL.split(code.findtext("{*}Description") or "")
        row = {"description": description, **dict(zip(labelled[::2], labelled[1::2], strict=True))}
        row["Sets"] = ", ".join(
            each.getparent().get("name", "")
            for each in book.iter("{*}MemberCode")
            if each.get("guid") == code.get("guid")
        )
        rows.append(row)
        line = [code, *code.iterancestors("{*}Code")]
        paths.append(tuple(each.get("name", "").strip() for each in reversed(line)))
    if not rows:
        raise InputError(f"{file.name} is no REFI-QDA codebook: it lists no code.")
    return codebook_entries(pd.DataFrame(rows).fillna(""), paths)
