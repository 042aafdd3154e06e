"""Taking in another copy of a study: each question's themes, settings, report and files."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, replace
from typing import Any

from coclust.analysis.describe_settings import describe_value
from coclust.corpus import build
from coclust.corpus.column_choices import with_type
from coclust.corpus.model import Corpus, Layout
from coclust.errors import InputError
from coclust.messages import counted, listed, shortened
from coclust.run import Run
from coclust.settings import PARAMETERS
from coclust.store.report_plan import DEFAULT_PLAN
from coclust.study import editing, history, questions
from coclust.study.controls import COUNTS, followed
from coclust.study.data import open_question
from coclust.study.open_study import OpenStudy, plain, until_settled
from coclust.themes.joining import Referee, are_related, joined_list, joined_themes, my_number
from coclust.themes.model import both_texts
from coclust.workspace.parts import Ref, Unreadable
from coclust.workspace.records import Conflict, Data, Documents, State, StudyRecord, Work, new_id

_NOT_JOINED = (*COUNTS, "model")  # the counts follow the themes, and a file never picks a model
_ROW_CHOICES = ("keep", "additional", "bring_in")  # they may be all that keeps private rows out
_LAYOUT_CHOICE = "their choice of columns or rows"
_ENTRIES = {"stop_words": "stop word", "keep_words": "kept word", "join_words": "word join"}
# The report's choices that put more of the data in it.
_DISCLOSING = ("mask", "unmask_words", "details", "cite", "where", "appendix")
_BOOKKEEPING = ("themes_of", "themes_before", "withheld")  # they go with the themes left out
_OF_THE_TEXTS = ("leave_out_texts", "mask_words")  # a shared copy has those of its own rows only


def join(study: OpenStudy, theirs: StudyRecord) -> str:
    """Make a step in each question that has news, and say what came in and what did not."""
    told, was_open = {}, study.key
    for key in sorted(theirs.questions, key=theirs.open.__ne__):
        question = theirs.questions[key]
        columns = question.work.documents.text_columns
        try:
            if key not in study.record.questions:
                if not (question.work.themes or question.work.report):
                    continue
                own = open_question(study, columns)
            else:
                own = OpenStudy(study.workspace, study.id, key)
            told[listed(columns)] = until_settled(lambda: _join_question(own, theirs, key))  # noqa: B023
        except InputError as error:
            told[listed(columns)] = f"Their work on it did not come in. {error}"
    study.update(lambda record: replace(record, open=was_open, has_uploaded_runs=True))
    news = {name: said for name, said in told.items() if said}
    if len(study.record.questions) == 1 or not news:
        return " ".join(news.values()) or "It holds nothing that this study lacks."
    return " ".join(f"In “{name}”: {said}" for name, said in news.items())


def take_theirs(study: OpenStudy, keys: Collection[str]) -> None:
    """Settle these conflicts their way, as one step."""

    def attempt() -> None:
        before, bases = study.state, {each.work.revision: each for each in study.question.bases}
        after, chosen = before, _chosen(before.work, keys)
        for theirs, base in dict.fromkeys((each.theirs, each.base) for each in chosen):
            wanted = {each.key for each in chosen if each.theirs == theirs}
            after = _merged(study, after, bases.get(base), bases[theirs], Referee(wanted))
        _settle(study, before, after, chosen, f"Took theirs in {counted(len(chosen), 'conflict')}.")

    until_settled(attempt)


def keep_mine(study: OpenStudy, keys: Collection[str]) -> None:
    def attempt() -> None:
        before = study.state
        chosen = _chosen(before.work, keys)
        _settle(study, before, before, chosen, f"Kept yours in {counted(len(chosen), 'conflict')}.")

    until_settled(attempt)


def _chosen(work: Work, keys: Collection[str]) -> list[Conflict]:
    chosen = [each for each in work.conflicts if each.key in keys]
    if not chosen or len(chosen) < len(set(keys)):
        raise InputError("That conflict is not open.")
    return chosen


def _settle(
    study: OpenStudy, before: State, after: State, chosen: list[Conflict], said: str
) -> None:
    key, settled = study.key, set(chosen)
    work = replace(
        after.work, conflicts=tuple(each for each in after.work.conflicts if each not in settled)
    )
    study.commit(
        key,
        before,
        lambda record: history.with_step(record, key, State(after.data, work), "join", said),
    )


def _join_question(study: OpenStudy, record: StudyRecord, their_key: str) -> str:
    if study.key != study.asked_question:
        raise InputError("The data no longer has its column.")
    key, before, question = study.key, study.state, study.question
    theirs, their_question = record.state(their_key), record.questions[their_key]
    is_fuller = before.data.is_excerpt and not theirs.data.is_excerpt
    if theirs.work.revision in question.known_revisions and not is_fuller:
        return ""
    common = question.known_revisions & their_question.known_revisions
    states = [before, *_past_states(study.record, key), *_past_states(record, their_key)]
    base = max(
        (each for each in states if each.work.revision in common),
        key=lambda each: each.work.changed,
        default=None,
    )
    referee = Referee()
    after = _merged(study, before, base, theirs, referee)
    found = {
        name: Conflict(name, said, theirs.work.revision, base.work.revision if base else "")
        for name, said in referee.conflicts.items()
    }
    conflicts = {
        each.key: each for each in after.work.conflicts if not referee.decided.get(each.key)
    } | found
    heard = dict.fromkeys((*after.work.joined, *sorted(their_question.known_revisions - common)))
    work = replace(after.work, conflicts=tuple(conflicts.values()), joined=tuple(heard))
    said = _account(referee) + _left_behind(before, theirs)

    def update(latest: StudyRecord) -> StudyRecord:
        latest = history.with_step(
            latest, key, State(after.data, work), "join", f"Joined a copy. {said}"
        )
        own = latest.questions[key]
        runs = (
            []
            if theirs.data.is_excerpt
            else [each for each in their_question.runs if not own.find_run(each.id)]
        )
        latest = history.with_question(
            latest, key, runs=(*own.runs, *runs), shows_themes=work.themes is not None
        )
        return history.with_bases(latest, key, *filter(None, [base, theirs]))

    study.commit(key, before, update)
    return said


def _past_states(record: StudyRecord, key: str) -> Iterable[State]:
    yield from record.questions[key].bases
    yield from (each.state for each in (*record.undo, *record.redo) if each.question == key)


def _account(referee: Referee) -> str:
    came = [
        what if what.startswith(("the ", "their ")) else counted(count, what)
        for what, count in referee.came_in.items()
    ]
    said = f"Came in: {', '.join(came)}." if came else "Nothing came in."
    if clashes := len(referee.conflicts):
        said += (
            f" Did not come in, as yours stands: {counted(clashes, 'conflict')}, listed on Explore."
        )
    return said


def _left_behind(mine: State, theirs: State) -> str:
    has_more = _corpus(theirs).layout.keep or theirs.data.waves[1:]
    if has_more and theirs.data.is_excerpt and not mine.data.is_excerpt:
        return " Their row filter and waves did not come in, as their copy has part of your data."
    return ""


def _corpus(state: State) -> Corpus:
    return state.work.documents.corpus.get()


def _merged(
    study: OpenStudy, mine: State, base: State | None, theirs: State, referee: Referee
) -> State:
    if not theirs.data.is_excerpt or mine.data.is_excerpt:
        mine = _with_their_data(mine, base, theirs, referee)
    elif base:  # their copy has only some of my columns, so it has a say in only these choices
        own, was, their = (_corpus(each) for each in (mine, base, theirs))
        layout = _joined_types(own, was.layout, their.layout, referee, is_excerpt=True)
        if their.layout.weight_column in ("", *own.table):
            layout = _joined_role("weight_column", layout, was.layout, their.layout, referee)
        mine = _laid_out(mine, mine.data, mine.work.documents, own, layout)
    work = _with_their_themes(study, mine.work, base.work if base else None, theirs, referee)
    controls = _joined_controls(work, base.work if base else mine.work, theirs.work, referee)
    report = _joined_report(study, work, base.work if base else None, theirs.work, referee)
    return State(mine.data, replace(work, controls=controls, report=report))


def _with_their_data(mine: State, base: State | None, theirs: State, referee: Referee) -> State:
    own, their, was = _corpus(mine), _corpus(theirs), _corpus(base or mine)
    data, documents, corpus = mine.data, mine.work.documents, own
    is_fuller = mine.data.is_excerpt and not theirs.data.is_excerpt
    if is_fuller or not (_same_rows(their, was) or _same_rows(their, own)):
        is_free = is_fuller or (base is not None and _same_rows(own, was))
        if referee.takes(
            "files",
            "their files",
            f"They have other files than you: {their.title}." * (not is_free),
        ):
            data, documents, corpus = theirs.data, theirs.work.documents, their
    layout, old = corpus.layout if is_fuller else own.layout, was.layout if base else None
    if not is_fuller:
        layout = replace(layout, text_columns=corpus.layout.text_columns)
        layout = _joined_types(replace(corpus, layout=layout), old, their.layout, referee)
        for name in vars(layout):
            if name not in ("text_columns", "column_types"):
                layout = _joined_role(name, layout, old, their.layout, referee)
    return _laid_out(mine, data, documents, corpus, layout)


def _laid_out(
    mine: State, data: Data, documents: Documents, corpus: Corpus, layout: Layout
) -> State:
    if corpus is _corpus(mine) and layout == corpus.layout:
        return mine
    corpus = build.remade(corpus, layout, corpus.additional_source)
    data = replace(data, corpus=Ref.to(corpus), revision=new_id())
    return State(data, replace(mine.work, documents=questions.read_as(documents, data, corpus)))


def _joined_role(
    name: str, own: Layout, was: Layout | None, their: Layout, referee: Referee
) -> Layout:
    mine, old, theirs = (getattr(each, name) for each in (own, was or own, their))
    if theirs in (old, mine):
        return own
    may_disclose = name == "bring_in" or (mine and name in _ROW_CHOICES)
    is_free = was is not None and mine == old and not may_disclose
    what = "which rows take part" if name in _ROW_CHOICES else f"the {name.replace('_', ' ')}"
    clash = f"They changed {what}, to: {shortened(_worded(theirs))}."
    is_taken = referee.takes(f"layout {name}", _LAYOUT_CHOICE, clash * (not is_free))
    return replace(own, **{name: theirs}) if is_taken else own


def _joined_types(
    own: Corpus, was: Layout | None, their: Layout, referee: Referee, is_excerpt: bool = False
) -> Layout:
    """Column by column. A shared copy holds my choices as its file's, and theirs lie over them."""
    layout = own.layout
    for name in own.source.table:
        mine, old, theirs = (each.type_of(name) for each in (layout, was or layout, their))
        theirs = old.under(theirs) if is_excerpt else theirs
        clash = f"You and they read the column “{shortened(name)}” in different ways."
        is_free = was is not None and mine == old
        if theirs not in (old, mine) and referee.takes(
            f"column {name}", _LAYOUT_CHOICE, clash * (not is_free)
        ):
            layout = with_type(layout, theirs)
    return layout


def _same_rows(a: Corpus, b: Corpus) -> bool:
    bare = Layout(a.layout.text_columns), Layout(b.layout.text_columns)
    return a.source is b.source or (
        bare[0] == bare[1]
        and a.source.table.equals(b.source.table)
        and (a.texts is not None or a.digest == b.digest)
    )


def _worded(choice: Any) -> str:
    if hasattr(choice, "column") and hasattr(choice, "values"):
        return f"{choice.column} is {' or '.join(choice.values)}"
    return (
        ", ".join(map(str, choice))
        if isinstance(choice, tuple) and choice
        else str(choice or "none")
    )


def _with_their_themes(
    study: OpenStudy, work: Work, base: Work | None, theirs: State, referee: Referee
) -> Work:
    known = {
        each.key
        for own in filter(None, (work, base))
        for each in (own.themes, *own.earlier)
        if each
    }
    added = [each for each in theirs.work.earlier if each.key not in known]
    if added and referee.takes("earlier", "their earlier themes"):
        work = replace(work, earlier=(*work.earlier, *added))
    if not (their_set := theirs.work.themes):
        return work
    if not work.themes:
        if not referee.takes("themes", "their themes"):
            return work
        counts = {name: followed(their_set.controls)[name] for name in COUNTS}
        return replace(work, themes=their_set, controls=followed(work.controls) | counts)
    mine, their_run = study.opened(work.themes.run), study.opened(their_set.run)
    if not are_related(mine, their_run):
        if base and base.themes and base.themes.run.is_same(their_set.run):
            return work
        aside = replace(their_set, key=theirs.work.revision)
        if all(each.key != aside.key for each in work.earlier):
            work = replace(work, earlier=(*work.earlier, aside))
        clash = "Their themes started from another fit than yours. They are under Earlier themes."
        return (
            editing.restored(work, aside.key)
            if referee.takes("themes", "their themes", clash)
            else work
        )
    mine, _ = editing.numbered_on(study, mine)
    run = joined_themes(mine, _base_run(study, base, mine), their_run, referee)
    return editing.with_run(study, work, run)


def _base_run(study: OpenStudy, base: Work | None, mine: Run) -> Run | None:
    """The themes that we both had or, if we each began our own, the fit that we began with."""
    origin, fitted = mine.themes.origin, study.question.find_run(mine.themes.origin)
    try:
        if base and base.themes and base.themes.origin == origin:
            return study.opened(base.themes.run)
        return editing.as_own(study, study.opened(fitted.run)) if fitted else None
    except Unreadable:
        return None


def _joined_controls(mine: Work, base: Work, theirs: Work, referee: Referee) -> dict[str, Any]:
    controls, was = followed(mine.controls), followed(base.controls)
    for name, value in followed(theirs.controls).items():
        label = PARAMETERS[name].label.lower()
        if isinstance(value, tuple):
            earlier = was[name] if base is not mine else ()
            controls[name] = joined_list(
                controls[name], earlier, value, referee, _ENTRIES.get(name, "listed word"), name
            )
        elif name not in _NOT_JOINED and value not in (was[name], controls[name]):
            own, their = (describe_value(name, each) for each in (controls[name], value))
            clash = f"You set {label} to {own}, and they to {their}."
            is_free = controls[name] == was[name] and base is not mine
            if referee.takes(f"setting {name}", "setting", clash * (not is_free)):
                controls[name] = value
    return controls


def _joined_report(
    study: OpenStudy, mine: Work, base: Work | None, theirs: Work, referee: Referee
) -> dict[str, Any]:
    usual = plain(asdict(DEFAULT_PLAN))
    report, was = usual | dict(mine.report), usual | dict(base.report if base else {})
    their = dict(theirs.report)
    has_chosen = their.get("leave_out_themes") not in (None, was["leave_out_themes"])
    if has_chosen and mine.themes and theirs.themes:
        both = mine.themes.run.get().themes, theirs.themes.run.get().themes
        numbers = (my_number(*both, "doc", each) for each in their["leave_out_themes"])
        their["leave_out_themes"] = [each for each in numbers if each is not None]
    if their.get("themes_of", "") not in ("", was["themes_of"], report["themes_of"]):
        # They chose among later themes than those that my numbers stand for.
        report |= {"leave_out_themes": [], "themes_of": "", "themes_before": 0}
        was["leave_out_themes"] = []
    for name in their.keys() & set(_OF_THE_TEXTS):
        their[name] = [*dict.fromkeys([*was[name], *their[name]])]
    for name, value in their.items():
        if name not in usual or value in (was[name], report[name]):
            continue
        what = f"the report's {name.replace('_', ' ')}"
        if name == "summary":
            if referee.takes("summary", what):
                is_free = report[name] == was[name]
                report[name] = value if is_free else both_texts(report[name], value, was[name])
        elif isinstance(value, list) and name not in _DISCLOSING:
            lists = tuple(report[name]), tuple(was[name]), tuple(value)
            report[name] = list(joined_list(*lists, referee, "report choice", name))
        elif name in _BOOKKEEPING:
            report[name] = report[name] or value
        else:
            is_free = report[name] == was[name] and name not in _DISCLOSING
            clash = f"They set {what} to: {shortened(str(value))}."
            if referee.takes(f"report {name}", what, clash * (not is_free)):
                report[name] = value
    return {
        name: value
        for name, value in report.items()
        if name in mine.report or value != usual.get(name)
    }
