"""The user's own themes: editing them, keeping them up to date, and starting them anew."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from coclust.analysis.describe_settings import describe_changes
from coclust.corpus.text.word_lists import check_in_text
from coclust.errors import InputError
from coclust.messages import listed
from coclust.pipeline import term_matrix
from coclust.progress import OnStep, ignore_step
from coclust.run import Run
from coclust.study import history
from coclust.study.controls import (
    COUNTS,
    FOLLOWED,
    checked,
    differences,
    followed,
    settings_for,
)
from coclust.study.open_study import OpenStudy, plain, until_settled, with_controls
from coclust.themes import afresh
from coclust.themes.edits.aiming import aimed
from coclust.themes.edits.labels import kept, with_themes
from coclust.themes.edits.table import Outcome, outcome
from coclust.themes.following import continued, unthemed
from coclust.themes.model import SIDES
from coclust.workspace.records import Call, State, StudyRecord, ThemeSet, Work, new_id, now

Calls = tuple[Call, ...]

_NEED_NO_FIT = ("add_theme", "import_codebook", "import_codes")
_NAMES_LISTED = 5


def current_run(study: OpenStudy, on_step: OnStep = ignore_step) -> Run:
    """The user's themes or, until they have any, the fit that the controls ask for."""
    while study.has_themes:
        if run := current_themes(study):
            return run
        until_settled(lambda: _catch_up(study, on_step))
    return study.with_names(study.fitted(on_step=on_step))


def current_themes(study: OpenStudy) -> Run | None:
    """The user's themes, unless they have yet to follow a change of the settings or the data."""
    work = study.work
    return (
        study.opened(work.themes.run)
        if work.themes and history.is_current(work, work.themes)
        else None
    )


def is_own(study: OpenStudy, run: Run) -> bool:
    """Whether `run` shows the user's themes, and not a plain fit or earlier themes."""
    themes = study.question.work.themes
    return themes is not None and run.themes.origin == themes.origin


def edit(study: OpenStudy, verb: str, /, **arguments: Any) -> Outcome:
    """Make one edit, as a step. The first one makes the draft the user's own themes."""

    def attempt() -> Outcome:
        before, themes, done, calls = _worked_out(study, verb, arguments)
        after = with_themes(done.run, edits=done.run.themes.edits + 1)
        take_step(
            study,
            before,
            with_run(study, replace(before.work, themes=themes), after),
            verb,
            done.said,
            calls,
        )
        return done

    return until_settled(attempt)


def preview(study: OpenStudy, verb: str, /, **arguments: Any) -> Outcome:
    return _worked_out(study, verb, arguments)[2]


def fit(
    study: OpenStudy,
    settings: Mapping[str, Any],
    on_step: OnStep = ignore_step,
    merge_named: bool = False,
) -> None:
    """Change some controls and follow them. If that fails or is stopped, nothing has changed."""
    values, key = checked(settings), study.key

    def attempt() -> None:
        before, changed = study.state, differences(study.controls, values)
        trial = with_controls(study.record, key, changed)
        question, controls = trial.questions[key], study.controls | changed
        sequel = _followed(study, trial, on_step) if question.work.themes else None
        asked = settings_for(controls, controls["method"], question.cut)
        if settings.get("svd_dims"):  # the dashboard passes it over for other methods
            asked.changed(svd_dims=settings["svd_dims"])
        needs_fit = not question.work.themes or changed.keys() - set(FOLLOWED)
        run = study.fit_of(asked, on_step, as_left=False) if needs_fit else None

        def update(record: StudyRecord) -> StudyRecord:
            record = with_controls(record, key, changed)
            return history.with_sequel(record, key, *sequel) if sequel else record

        study.commit(key, before, update)
        if run:
            study.save_run(run, asked)

    until_settled(attempt)
    if merge_named and themes_too_many(study):
        edit(study, "merge_down", count=study.controls["doc_clusters"])


def recount_words(study: OpenStudy, settings: Mapping[str, Any]) -> None:
    """Join or part words, as a step. Like any edit, it keeps the clusters of a draft."""
    values, text = checked(settings), study.settings().text
    check_in_text(study.corpus, term_matrix(study.corpus, text), text, replace(text, **values))

    def attempt() -> None:
        before, work, calls = study.state, study.work, ()
        if not work.themes and (study.seen or study.question.left):
            draft = (study.seen or current_run(study)).unfiltered
            run, themes, calls = _first_themes(study, with_ids(study, draft))
            work = with_run(study, replace(work, themes=themes), run)
        said = " ".join(describe_changes(study.controls, differences(study.controls, values)))
        after = replace(work, controls=followed(work.controls) | values)
        if said:
            take_step(study, before, after, "settings", said, calls)

    until_settled(attempt)


def themes_too_many(study: OpenStudy) -> int:
    """How many themes there are beyond the count asked for, because they all have names."""
    run, asked = current_themes(study), study.controls["doc_clusters"]
    return max(len(run.clustering.ids("doc")) - asked, 0) if run and asked else 0


def start_afresh(study: OpenStudy, match_names: bool = False) -> None:
    def attempt() -> None:
        old = current_run(study) if study.has_themes else None
        before, run = study.state, study.fitted()
        fresh, said = kept(run, before.work.documents.ids.get().present), "Started afresh."
        if old:
            fresh = afresh.with_stars_and_hidden_words(old, fresh)
        if old and match_names:
            fresh, matched = afresh.with_matched_names(old, fresh)
            said = f"{said} {matched}"
        calls = Call("fit", run.settings.flat()), Call("start_afresh", {"match_names": match_names})
        take_step(
            study,
            before,
            with_run(study, _set_aside(before.work), fresh),
            "afresh",
            said,
            calls if old else None,
        )

    until_settled(attempt)


def start_from(study: OpenStudy, other: OpenStudy) -> None:
    """Give this question the themes of an `other`. Its own go to the earlier ones."""

    def attempt() -> None:
        model, before = current_run(other), study.state
        if not model.themes.origin:
            model = kept(model, other.work.documents.ids.get().present)
        blank = replace(unthemed(study.corpus, study.settings()), saved_id=new_id())
        run, placed = afresh.with_themes_like(
            model, kept(blank, before.work.documents.ids.get().present)
        )
        said = f"Started from the themes of “{listed(other.corpus.layout.text_columns)}”. {placed}"
        take_step(study, before, with_run(study, _set_aside(before.work), run), "afresh", said)

    until_settled(attempt)


def restore(study: OpenStudy, key: str) -> None:
    """Bring back earlier themes with their settings. They then follow the data as it is now."""

    def attempt() -> None:
        before = study.state
        take_step(
            study, before, restored(before.work, key), "restore", "Brought back earlier themes."
        )

    until_settled(attempt)


def restored(work: Work, key: str) -> Work:
    if not (themes := next((each for each in work.earlier if each.key == key), None)):
        raise InputError(f"There are no earlier themes with the key {key}.")
    earlier = tuple(each for each in _set_aside(work).earlier if each is not themes)
    return replace(work, themes=themes, earlier=earlier, controls=followed(themes.controls))


def undo(study: OpenStudy, step: str = "") -> None:
    key = study.key
    study.update(lambda record: history.undone(record, key, step))


def redo(study: OpenStudy, step: str = "") -> None:
    key = study.key
    study.update(lambda record: history.redone(record, key, step))


def take_step(
    study: OpenStudy, before: State, work: Work, verb: str, said: str, calls: Calls | None = None
) -> None:
    """Call it within `until_settled`."""
    key = study.key

    def update(record: StudyRecord) -> StudyRecord:
        record = history.with_step(record, key, State(before.data, work), verb, said, calls)
        is_recounted = any(
            work.controls.get(name) != before.work.controls.get(name) for name in COUNTS
        )
        cut = () if is_recounted else record.questions[key].cut
        return history.with_question(record, key, shows_themes=work.themes is not None, cut=cut)

    study.commit(key, before, update)


def with_run(study: OpenStudy, work: Work, run: Run, counts_follow: bool = True) -> Work:
    """`work` with `run` as its themes. The counts in the controls keep step with them,
    unless the user has typed others that the themes have yet to follow."""
    controls = followed(work.controls)
    basis = followed(work.themes.controls) if work.themes else controls
    found = {name: len(run.clustering.ids(side)) for name, side in zip(COUNTS, SIDES, strict=True)}
    counts = {
        name: count for name, count in found.items() if count and basis[name] and counts_follow
    }
    in_step = {name: count for name, count in counts.items() if controls[name] == basis[name]}
    run = with_themes(run, revision=new_id())
    names = [each.name for _, each in sorted(run.themes.records.items()) if each.name]
    themes = ThemeSet(
        work.themes.key if work.themes else new_id(),
        run.themes.origin,
        study.saved(run),
        run.corpus.fingerprint,
        basis | counts,
        tuple(names[:_NAMES_LISTED]),
        now(),
        {side: run.themes.next_number(side) for side in SIDES},
    )
    return replace(work, themes=themes, controls=controls | in_step)


def numbered_on(study: OpenStudy, run: Run) -> tuple[Run, Calls]:
    """So that no number is given out twice, not even one that an undone edit gave."""
    floors = study.question.next_numbers
    if all(floors.get(side, 0) <= run.themes.next_number(side) for side in SIDES):
        return run, ()
    return with_themes(run, first_free=floors), (Call("edit", {"verb": "skip_numbers", **floors}),)


def as_own(study: OpenStudy, draft: Run) -> Run:
    """A plain fit as the user's own, with the ids of its documents."""
    documents = study.work.documents
    ids = documents.ids.get().followed(documents.corpus.get(), draft.corpus)
    return kept(draft, ids.present)


def with_ids(study: OpenStudy, run: Run) -> Run:
    """A draft gets the ids of its documents, which the user's own themes have already."""
    return run if run.themes.origin else as_own(study, run)


def _set_aside(work: Work) -> Work:
    return replace(work, themes=None, earlier=(*work.earlier, *filter(None, [work.themes])))


def _worked_out(
    study: OpenStudy, verb: str, given: Mapping[str, Any]
) -> tuple[State, ThemeSet | None, Outcome, Calls]:
    """The state that an edit starts from, the set that it changes, and what it does."""
    try:
        arguments = plain(given)
    except TypeError as error:
        raise InputError(f"{verb}: {error}.") from error
    seen = study.seen
    if seen is None and verb in _NEED_NO_FIT and not study.has_themes and not study.question.left:
        seen = replace(unthemed(study.corpus, study.settings()), saved_id="no fit")
    seen = (seen or current_run(study)).unfiltered
    before, calls = study.state, ()
    themes, seen = before.work.themes, with_ids(study, seen)
    if themes:
        run = study.opened(themes.run)
    else:
        run, themes, calls = _first_themes(study, seen)
    if run.themes.revision != seen.themes.revision:
        arguments = aimed(seen, run, verb, arguments)
    run, skipped = numbered_on(study, run)
    return (
        before,
        themes,
        outcome(run, verb, arguments),
        (*calls, *skipped, Call("edit", {"verb": verb, **arguments})),
    )


def _first_themes(study: OpenStudy, seen: Run) -> tuple[Run, ThemeSet, Any]:
    """The draft that a page showed. If the controls have left it behind, it then catches up."""
    fitted = study.question.find_run(seen.themes.origin)
    if seen.themes.revision:  # the page showed themes whose every step has since been undone
        if not fitted:
            raise InputError(
                "These themes were undone since this page was drawn, so nothing was done."
            )
        seen = as_own(study, study.opened(fitted.run))
    asked, controls = (fitted and fitted.asked_settings) or seen.settings, study.controls
    if asked != study.settings(asked.method):
        controls |= asked.flat()
    start = (
        Call("Study", seen.settings.flat()),
        *[Call("fit", {})] * bool(seen.clustering.ids("doc")),
    )
    themes = ThemeSet(
        new_id(), seen.themes.origin, study.saved(seen), "", followed(controls), (), now()
    )
    return seen, themes, start


def _catch_up(study: OpenStudy, on_step: OnStep) -> None:
    key, before = study.key, study.state
    if before.work.themes and (sequel := _followed(study, study.record, on_step)):
        study.commit(key, before, lambda record: history.with_sequel(record, key, *sequel))


def _followed(
    study: OpenStudy, record: StudyRecord, on_step: OnStep
) -> tuple[Work, str, Calls] | None:
    """The work of `record` with its themes up to date, and what happened; None if they are."""
    work = record.state(study.key).work
    assert work.themes
    if history.is_current(work, work.themes):
        return None
    controls = followed(work.controls)
    changed = differences(followed(work.themes.controls), controls)
    if themes := history.retraced(record, study.key, work):
        return (
            replace(work, themes=themes),
            "The themes are as they were before.",
            (Call("fit", changed),),
        )
    study.recall_vectors()
    before, skipped = numbered_on(study, study.opened(work.themes.run))
    corpus, ids = work.documents.corpus.get(), work.documents.ids.get().present
    run, said = continued(before, corpus, ids, before.settings.changed(**changed), on_step)
    # If names keep the themes from becoming as few as was asked, the count stays as it was typed.
    is_short = len(run.clustering.ids("doc")) > (changed.get("doc_clusters") or len(corpus.ids))
    work = replace(work, themes=replace(work.themes, controls=controls))
    return (
        with_run(study, work, run, counts_follow=not is_short),
        said,
        (*skipped, Call("fit", changed)),
    )
