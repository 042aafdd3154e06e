"""What format 3 stores of each kind of thing.

The stored names are a promise to users, and the code's names are not: `stored=attribute` ties the
two where they differ. A file may lack a field that has a default. docs/workspaces.md has the rest.
"""

from functools import cache
from typing import Any, get_type_hints

SCHEMA = {
    "Index": "studies open opened_files",
    "StudyRecord": "data questions open undo redo choices has_uploaded_runs",
    "Data": "title waves corpus revision wave_column additional_files sample digest is_excerpt",
    "Wave": "name source files options text_columns read_as",
    "Files": "names contents",
    "RunRecord": (
        "id run fingerprint settings=values asked release scores seconds doc_clusters "
        "word_clusters created"
    ),
    "Question": "work view cut runs left shows_themes next_numbers revisions bases",
    "Work": "revision changed documents controls themes earlier report joined conflicts",
    "Documents": "text_columns corpus fingerprint ids data_revision",
    "DocumentIds": "present absent absent_marks",
    "ThemeSet": "key origin run fingerprint controls names changed next_numbers",
    "Conflict": "key said theirs base",
    "State": "data work",
    "Change": "id verb said when question state is_shared calls",
    "Call": "verb arguments",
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
        "date_order weight_column column_types bring_in"
    ),
    "ColumnType": "column kind order numbers missing merged",
    "RowFilter": "column values",
    "TermMatrix": (
        "counts rows words terms status language stop_words additional additional_rows notes "
        "languages"
    ),
    "SavedRun": (
        "corpus matrix settings clustering seconds release themes id=saved_id features meaning"
    ),
    "Meaning": "vectors rows notes tone",
    "ToneReading": "part_docs part_spans scores sketches",
    "Vectors": "planes",
    "Encoded": "model docs additional parts",
    "Features": (
        "joint vectors n_words similarities notes meaning model parts additional_meaning languages "
        "tone"
    ),
    "Parts": "docs spans vectors counts",
    "Clustering": (
        "doc_labels word_labels steps doc_memberships word_memberships path tree notes centres"
    ),
    "Centres": "origin themes cut",
    "Step": "stage progress values",
    "AnnealingPath": "alphas docs words doc_clusters word_clusters",
    "Frames": "clusters shares",
    "MergeTree": "doc_seeds word_seeds merges_docs pairs costs doc_limit word_limit",
    "Themes": (
        "origin revision edits records first_free documents verdicts suggested frame absent "
        "hidden_words tones"
    ),
    "Theme": "key name note definition parent heir split_from namesakes",
    "Definition": "words description examples only",
    "Suggested": "documents drafted learnt",
    "Verdict": "document theme speaks main random",
    "ToneVerdict": "document part tone",
    "Absent": "documents words",
}


def is_row(kind: Any) -> bool:
    """Whether it is a named tuple. Those of one table are stored as an array for each field."""
    return hasattr(kind, "_fields")


@cache
def stored_fields(kind: type) -> dict[str, tuple[str, Any]]:
    """For each stored name, the attribute that holds it and that attribute's type."""
    hints = get_type_hints(kind)
    pairs = (entry.partition("=") for entry in SCHEMA.get(kind.__name__, "").split())
    attributes = {stored: attribute or stored for stored, _, attribute in pairs}
    if unlisted := set(hints) ^ set(attributes.values()):
        # Saving would lose them without a word.
        raise NotImplementedError(f"{kind.__name__} and its schema differ in {sorted(unlisted)}")
    return {stored: (attribute, hints[attribute]) for stored, attribute in attributes.items()}
