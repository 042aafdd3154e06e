"""What format 2 stores of each kind of thing.

The stored names are a promise to users, and the code's names are not: `stored=attribute` ties the
two where they differ. A file may lack a field that has a default. docs/workspaces.md has the rest.
"""

from dataclasses import fields
from functools import cache
from typing import Any, get_type_hints

SCHEMA = {
    "Index": "studies open opened_files",
    "StudyRecord": (
        "title inputs controls sample digest is_excerpt has_uploaded_runs cut runs left sets "
        "main shows_main undo redo choices"
    ),
    "Inputs": "waves corpus fingerprint wave_column additional_files",
    "Wave": "name source files options text_columns",
    "Files": "names contents",
    "RunRecord": (
        "id run fingerprint settings=values asked release scores seconds doc_clusters "
        "word_clusters created"
    ),
    "ThemeSet": "key origin run inputs basis names changed",
    "Change": "verb said when main sets controls inputs",
    "Source": (
        "name table header counts words options notes sheets used text_columns codes "
        "number_formats lines column_types weight_column row_reasons hidden_columns file_starts"
    ),
    "ReadOptions": "sheet kind encoding header unit separator",
    "Corpus": (
        "title source layout additional_source table texts ids labels left_out additional_texts "
        "fingerprint notes credit"
    ),
    "Layout": (
        "text_columns label_column id_column metadata_columns passage_words keep additional "
        "date_order weight_column column_types leave_out"
    ),
    "ColumnType": "column kind order numbers missing merged",
    "RowFilter": "column values",
    "TermMatrix": (
        "counts rows words terms status language stop_words additional additional_rows notes "
        "languages"
    ),
    "Run": "corpus matrix features settings clustering seconds themes release id=saved_id passing",
    "Features": (
        "joint vectors n_words similarities notes meaning model parts additional_meaning languages"
    ),
    "Parts": "docs spans vectors counts",
    "Clustering": (
        "doc_labels word_labels steps doc_memberships word_memberships path tree notes centres"
    ),
    "Centres": "origin themes chatter cut",
    "Step": "stage progress values",
    "AnnealingPath": "alphas docs words doc_clusters word_clusters",
    "Frames": "clusters shares",
    "MergeTree": "doc_seeds word_seeds merges_docs pairs costs doc_limit word_limit",
    "Themes": (
        "key origin annotations retired hidden_words starred edits placed added_mentions "
        "removed_mentions definitions parents checks set_aside"
    ),
    "Annotation": "name note",
    "Edit": "id verb arguments said made made_words",
    "Definition": "words description examples",
    "Check": "document theme fits random",
}


@cache
def stored_fields(kind: type) -> dict[str, tuple[str, Any]]:
    """For each stored name, the attribute that holds it and that attribute's type."""
    pairs = (entry.partition("=") for entry in SCHEMA.get(kind.__name__, "").split())
    attributes = {stored: attribute or stored for stored, _, attribute in pairs}
    if unlisted := {each.name for each in fields(kind)} ^ set(attributes.values()):
        # Saving would lose them without a word.
        raise NotImplementedError(f"{kind.__name__} and its schema differ in {sorted(unlisted)}")
    hints = get_type_hints(kind)
    return {stored: (attribute, hints[attribute]) for stored, attribute in attributes.items()}
