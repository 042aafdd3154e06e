import csv
import io
import zipfile

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.matrix import build_matrix
from coclust.corpus.model import ReadOptions
from coclust.corpus.read import read_files
from coclust.corpus.text_settings import TextSettings


def as_csv(rows, **dialect):
    written = io.StringIO()
    csv.writer(written, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return written.getvalue()


def as_zip(files):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return written.getvalue()


def as_workbook(sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    written = io.BytesIO()
    book.save(written)
    return written.getvalue()


def read(name, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_files([(name, data)], ReadOptions(**options))


def load(name, content, **options):
    source = read(name, content, **options)
    return make_corpus(source, guess_layout(source))


def corpus_of(texts):
    return load("texts.csv", as_csv([("id", "text"), *enumerate(texts)]))


def rows_of(source):
    return [list(source.header), *source.table.to_numpy().tolist()]


def words_of(*texts, **settings):
    """Every word that counts, with no frequency limit."""
    settings = TextSettings(**{"min_df": 1, "language": "en"} | settings)
    return set(build_matrix(corpus_of(texts), settings).words)
