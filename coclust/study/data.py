"""Changing a study's files and columns. Each change is a step, and keeps the other choices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from coclust.corpus import build
from coclust.corpus.layout import carried_layout, column_named
from coclust.corpus.model import GUESS_ALL, SET_ASIDE, Corpus, ReadOptions, Source
from coclust.errors import InputError
from coclust.messages import counted, listed
from coclust.progress import OnStep, ignore_step
from coclust.study import editing, history, inputs, questions
from coclust.study.inputs import Given
from coclust.study.open_study import OpenStudy, until_settled
from coclust.study.waves import checked_wave, followed_by, joined_waves
from coclust.workspace.parts import Ref
from coclust.workspace.records import Data, State, StudyRecord, Wave, new_id

# From the data and the question's corpus, the same two after a change.
DataChange = Callable[[Data, Corpus], tuple[Data, Corpus]]
_ROLES = ("id_column", "label_column", "metadata_columns", "column_types")


def open_question(study: OpenStudy, text: Any, passage_words: int | None = None) -> OpenStudy:
    """The question of these text columns. A new one starts with the settings of the open one."""
    corpus = study.corpus
    columns = inputs.changed_layout(corpus.source, corpus.layout, text=text).text_columns
    key = questions.key_of(study.record, columns)
    added = {}
    if not key:
        cut = corpus.layout.passage_words if passage_words is None else passage_words
        own, controls = questions.corpus_for(study.data, columns, cut), study.controls
        if (count := controls["doc_clusters"]) and count > own.left_out.count(""):
            controls["doc_clusters"] = own.left_out.count("")
        key = questions.key_for(columns, study.record.questions)
        added = {key: questions.new_question(study.data, own, controls)}
    opened = OpenStudy(study.workspace, study.id, key)
    if not added:
        opened.corpus  # noqa: B018 (it fails here if a filter has left the question no text)
    study.update(
        lambda record: replace(
            record, questions={**record.questions, **added, **record.questions}, open=key
        )
    )
    return opened


def question_of(study: OpenStudy, text: Any) -> OpenStudy:
    """A question that the study has already."""
    corpus = study.corpus
    columns = inputs.changed_layout(corpus.source, corpus.layout, text=text).text_columns
    if not (key := questions.key_of(study.record, columns)):
        raise InputError(f"The study has no themes of “{listed(columns)}” yet.")
    return OpenStudy(study.workspace, study.id, key)


def use_columns(study: OpenStudy, **columns: Any) -> OpenStudy:
    """Returns the question that is then open."""
    _check_names(columns, inputs.LAYOUT_OPTIONS)
    corpus = study.corpus
    wanted = inputs.changed_layout(corpus.source, corpus.layout, **columns)
    if wanted.text_columns != corpus.layout.text_columns:
        study = open_question(study, wanted.text_columns, wanted.passage_words)
    others = {
        name: value for name, value in columns.items() if name not in ("text", "text_columns")
    }

    def change(data: Data, corpus: Corpus) -> tuple[Data, Corpus]:
        layout = inputs.changed_layout(corpus.source, corpus.layout, **others)
        return data, build.remade(corpus, layout, corpus.additional_source)

    what = "the columns"
    if others.keys() <= {"keep", "additional", "bring_in"}:
        what = "the rows in use"
    elif others.keys() <= {"weight", "weight_column"}:
        what = "the survey weight"
    elif list(others) == ["column_types"] and isinstance(others["column_types"], dict):
        what = f"how “{listed(list(map(str, others['column_types'])))}” is read"
    return changed(study, change, f"Changed {what}.") if others else study


def use_additional(
    study: OpenStudy,
    given: Given | None,
    options: ReadOptions = GUESS_ALL,
    on_step: OnStep = ignore_step,
) -> None:
    wave = None if given is None else inputs.read_wave(given, options, on_step)
    source, files = (wave.source.get(), wave.files) if wave else (None, None)
    changed(
        study,
        lambda data, corpus: (
            replace(data, additional_files=files),
            build.remade(corpus, corpus.layout, source),
        ),
        "Changed the additional documents.",
    )


def read_additional(study: OpenStudy, on_step: OnStep = ignore_step, **options: Any) -> None:
    _check_names(options, inputs.READ_OPTIONS)

    def change(data: Data, corpus: Corpus) -> tuple[Data, Corpus]:
        if not (source := corpus.additional_source):
            raise InputError("The study has no file of additional documents.")
        wave = Wave(source.name, Ref.to(source), data.additional_files)
        again = inputs.read_again(wave, inputs.changed_options(source.options, **options), on_step)
        return data, build.remade(corpus, corpus.layout, again.source.get())

    changed(study, change, "Read the additional documents another way.")


def read(
    study: OpenStudy, wave: str = "", on_step: OnStep = ignore_step, **options: Any
) -> OpenStudy:
    """Returns the question that is then open, as another sheet may lack this one's column."""
    _check_names(options, inputs.READ_OPTIONS)

    def change(data: Data, corpus: Corpus) -> tuple[Data, Corpus]:
        waves, place = list(data.waves), place_of(data, wave)
        asked = inputs.changed_options(waves[place].options, **options)
        waves[place] = inputs.read_again(waves[place], asked, on_step)
        if waves[1:]:
            checked_wave(waves[place], corpus.layout)
        data, after = with_waves(data, corpus, tuple(waves))
        if earlier := _last_corpus_of(study, after.source):
            returned.append(earlier)
            roles = {name: getattr(earlier.layout, name) for name in _ROLES}
            text = after.layout.text_columns
            if text != corpus.layout.text_columns:
                text = earlier.layout.text_columns
            layout = inputs.changed_layout(after.source, replace(after.layout, **roles), text=text)
            after = build.remade(after, layout, after.additional_source)
        return data, after

    returned: list[Corpus] = []
    study = changed(study, change, "Read the file another way.")
    texts = returned[-1].layout.text_columns if returned else ()
    return open_question(study, texts) if texts else study


def _last_corpus_of(study: OpenStudy, source: Source) -> Corpus | None:
    """How the user left this very table, if they are coming back to it, as from another sheet."""
    if source.table.equals(study.corpus.source.table):
        return None
    steps = (step for step in reversed(study.record.undo) if step.is_shared)
    corpora = (step.state.work.documents.corpus.get() for step in steps)
    return next((each for each in corpora if each.source.table.equals(source.table)), None)


def replace_data(
    study: OpenStudy,
    given: Given,
    wave: str = "",
    text: str | Sequence[str] | None = None,
    on_step: OnStep = ignore_step,
    **options: Any,
) -> None:
    _check_names(options, inputs.READ_OPTIONS)
    place = place_of(study.data, wave)
    old = study.data.waves[place]
    new = inputs.read_wave(given, inputs.changed_options(old.options, **options), on_step)
    own = _text_columns(new, text)

    def change(data: Data, corpus: Corpus) -> tuple[Data, Corpus]:
        put = replace(new, text_columns=own or old.text_columns)
        if data.waves[1:]:  # a wave's name is a value of the wave column, which filters go by
            put = replace(put, name=old.name, read_as=old.read_as)
        if corpus.texts is not None:
            checked = checked_wave(put, corpus.layout)
            put = checked if data.waves[1:] else new
        if not place:
            data = replace(data, title=new.name, sample="", digest=inputs.digest_of(new))
        waves = (*data.waves[:place], put, *data.waves[place + 1 :])
        data, after = with_waves(data, corpus, waves, () if data.waves[1:] else own)
        _check_no_question_is_lost(study, after, new.name)
        return data, after

    changed(study, change, f"Replaced {old.name} with {new.name}.", same_question=True)


def add(
    study: OpenStudy,
    given: Given,
    name: str = "",
    text: str | Sequence[str] | None = None,
    on_step: OnStep = ignore_step,
    **options: Any,
) -> None:
    _check_names(options, inputs.READ_OPTIONS)
    wave = inputs.read_wave(given, inputs.changed_options(GUESS_ALL, **options), on_step)
    taken = [each.name for each in study.data.waves]
    name = name or (f"Wave {len(taken) + 1}" if wave.name in taken or not wave.files else wave.name)
    only = tuple(wave.source.get().table.columns[:2])
    wave = replace(
        wave, name=name, text_columns=_text_columns(wave, text) or (only if len(only) == 1 else ())
    )

    def change(data: Data, corpus: Corpus) -> tuple[Data, Corpus]:
        if name in [each.name for each in data.waves]:
            raise InputError(f"There is a wave called {name} already. Give this one another name.")
        added = wave if corpus.texts is None else checked_wave(wave, corpus.layout)
        return with_waves(data, corpus, followed_by(data.waves, added))

    rows = counted(len(wave.source.get().table), "row")
    changed(study, change, f"Added the wave {name}, with {rows}.", keep_draft=True)
    study.show_themes()
    editing.current_run(study, on_step)


def return_to(study: OpenStudy, run_id: str) -> None:
    """Set the columns and the controls as they were for a saved run, and show that run."""
    if not (saved := study.question.find_run(run_id)) or not (asked := saved.asked_settings):
        raise InputError("That run is no longer in the study.")
    key, then = study.key, saved.run.get().corpus
    if not then.source.table.equals(study.corpus.source.table):
        raise InputError("That run was made of an earlier version of this study's file.")
    changed(study, lambda data, _: (data, then), "Went back to the columns of an earlier run.")
    study.change(**asked.flat())

    def update(record: StudyRecord) -> StudyRecord:
        left = {**record.questions[key].left, asked.method: run_id}
        return history.with_question(record, key, left=left, cut=())

    study.update(update)


def changed(
    study: OpenStudy,
    change: DataChange,
    said: str,
    same_question: bool = False,
    keep_draft: bool = False,
) -> OpenStudy:
    """Make `change` as a step, and return the question that is then open."""

    def attempt() -> OpenStudy:
        key, before = study.key, study.state
        old = before.work.documents.corpus.get()
        data, corpus = change(before.data, old)
        if corpus.fingerprint == old.fingerprint and (data.waves, data.title) == (
            before.data.waves,
            before.data.title,
        ):
            return study
        data = replace(data, corpus=Ref.to(corpus), revision=new_id())
        target, work, added = key, before.work, {}
        told = said + _newly_set_aside(old, corpus)
        if not same_question and questions.text_columns_in(work.documents, corpus.source) is None:
            # Its themes wait for its column. A question that has one here is opened in its place.
            record = study.record
            target = next(iter(questions.readable(replace(record, data=data))), "")
            if not target:
                target = questions.key_for(corpus.layout.text_columns, record.questions)
                added = {target: questions.new_question(data, corpus, study.controls)}
        else:
            if keep_draft and not work.themes:
                work = editing.with_run(study, work, editing.as_own(study, study.fitted()))
            work = replace(work, documents=questions.read_as(work.documents, data, corpus))

        def update(record: StudyRecord) -> StudyRecord:
            record = replace(record, questions={**record.questions, **added}, open=target)
            return history.with_step(record, key, State(data, work), "data", told)

        study.commit(key, before, update)
        return OpenStudy(study.workspace, study.id, target)

    return until_settled(attempt)


def _newly_set_aside(old: Corpus, new: Corpus) -> str:
    return "".join(
        f" Set aside, as {key.replace('-', ' ')}: {more:,}."
        for key, reason in SET_ASIDE.items()
        if (more := new.left_out.count(reason) - old.left_out.count(reason)) > 0
    )


def with_waves(
    data: Data, old: Corpus, waves: tuple[Wave, ...], text_columns: tuple[str, ...] = ()
) -> tuple[Data, Corpus]:
    """Other rows under the same choices, as far as the columns allow."""
    source, column = joined_waves(waves) if waves[1:] else (waves[0].source.get(), "")
    layout = carried_layout(old.layout, old.source, source)
    renamed = text_columns or questions.renamed_text_columns(old, source)
    if renamed and renamed != layout.text_columns:
        layout = inputs.changed_layout(
            source, layout, text=renamed, passage_words=old.layout.passage_words
        )
    if column and not data.wave_column:
        layout = replace(
            layout, metadata_columns=tuple(dict.fromkeys([*layout.metadata_columns, column]))
        )
    corpus = build.make_corpus(source, layout, old.additional_source)
    if waves[0].source.get().name == data.waves[0].source.get().name:
        corpus = replace(corpus, title=old.title, credit=old.credit)
    return replace(data, waves=waves, wave_column=column), corpus


def place_of(data: Data, wave: str) -> int:
    names = [each.name for each in data.waves]
    if wave and wave not in names:
        raise InputError(f"There is no wave called {wave}. The waves are: {listed(names)}.")
    return names.index(wave) if wave else 0


def _text_columns(wave: Wave, text: str | Sequence[str] | None) -> tuple[str, ...]:
    """Those that the user named. A plain list of texts needs no naming."""
    source = wave.source.get()
    if not text:
        return ("text",) if not wave.files and list(source.table) == ["text"] else ()
    return tuple(
        column_named(source, each) for each in ((text,) if isinstance(text, str) else text)
    )


def _check_no_question_is_lost(study: OpenStudy, after: Corpus, name: str) -> None:
    record = study.record
    if (after.texts is None) != (study.corpus.texts is None):
        raise InputError(
            f"One of {name} and the study's file is a count table, and the other is not."
        )
    for key in questions.readable(record).keys() - {study.key}:
        work = record.questions[key].work
        if work.themes and questions.text_columns_in(work.documents, after.source) is None:
            raise InputError(
                f"{name} lacks “{listed(work.documents.text_columns)}”, on which you have themes."
            )


def _check_names(given: dict[str, Any], known: tuple[str, ...]) -> None:
    if unknown := given.keys() - set(known):
        raise InputError(
            f"There is no option called {min(unknown)}. Choose from {', '.join(known)}."
        )
