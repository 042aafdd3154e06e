"""Two copies of one set of themes as one: a three-way merge, against the state they both came from.

What they added or changed comes in. Where it would replace or remove something that I said, mine
stands, and the clash is listed. Names and notes are mine only if I changed them meanwhile.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from coclust.algorithms.model import OTHER, Side
from coclust.analysis.names import cluster_id
from coclust.analysis.words.tables import used_entries
from coclust.features.tone.scoring import TONES
from coclust.messages import counted, shortened
from coclust.run import Run
from coclust.themes.document_ids import with_ids_of
from coclust.themes.edits.dissolve import dissolve
from coclust.themes.edits.labels import (
    NOUNS,
    given_up,
    held_still,
    key_in_fit,
    relabelled,
    title,
    with_fields,
    with_record,
    with_themes,
)
from coclust.themes.edits.merge import merge
from coclust.themes.edits.split import handed_down
from coclust.themes.edits.word_clusters import dissolve_word_cluster
from coclust.themes.following import items_of, suggestions, with_absent
from coclust.themes.model import SIDES, Theme, Themes, both_texts, rows_of
from coclust.themes.suggested import no_ids
from coclust.themes.verdicts import CODED, STAR, ToneVerdicts, Verdict, with_tones

_HOW = {(True, True): "in", (True, False): "mentions", (False, False): "not in"}
_MEMBERS = {"doc": "document", "word": "word"}


class Referee:
    """Says which of their changes come in, and keeps account.

    At a join, those are the changes that clash with nothing. When the user later takes theirs in
    some conflicts, it is only the changes whose keys are `wanted`.
    """

    def __init__(self, wanted: Collection[str] | None = None) -> None:
        self.wanted = wanted
        self.came_in: Counter[str] = Counter()  # by what the change is, such as "name"
        self.conflicts: dict[str, str] = {}  # by key: what each of us did
        self.decided: dict[str, bool] = {}

    def takes(self, key: str, what: str, clash: str = "", count: int = 1) -> bool:
        taken = not clash if self.wanted is None else key in self.wanted
        if taken:
            self.came_in[what] += count
        elif self.wanted is None:
            self.conflicts[key] = clash
        self.decided[key] = taken
        return taken


def are_related(mine: Run, theirs: Run) -> bool:
    return mine.themes.origin == theirs.themes.origin


def joined_themes(mine: Run, base: Run | None, theirs: Run, referee: Referee) -> Run:
    """Without a `base`, whatever differs between us is a conflict."""
    theirs = _under_my_ids(theirs, mine)
    base = _under_my_ids(base, mine) if base else None
    for side in SIDES:
        mine = _Side(mine, base, theirs, side, referee).joined()
    hidden = joined_list(
        mine.themes.hidden_words,
        # A shared copy has only those that its own rows use.
        used_entries(theirs, base.themes.hidden_words) if base else (),
        theirs.themes.hidden_words,
        referee,
        "hidden word",
        "hidden_words",
    )
    tones = _joined_tones(mine, base.themes.tones if base else (), theirs.themes.tones, referee)
    return with_themes(mine, hidden_words=hidden, tones=tones)


def _joined_tones(
    mine: Run, base: ToneVerdicts, theirs: ToneVerdicts, referee: Referee
) -> ToneVerdicts:
    """Their corrections come in, but for a document where one would overrule one of mine."""
    tones, changed = mine.themes.tones, defaultdict(list)
    held = {(each.document, each.part): each.tone for each in tones}
    for each in sorted(set(theirs) - {*base, *tones}):
        changed[each.document].append(each)
    for document, said in changed.items():
        clashes = (
            f"{_quoted(mine, document)} You say: {TONES[own + 1]}. They say: {TONES[tone + 1]}."
            for _, part, tone in said
            if (own := held.get((document, part))) is not None
        )
        if referee.takes(f"tone {document}", "corrected tone", next(clashes, "")):
            tones = with_tones(tones, said)
    return tones


def _quoted(run: Run, document: int) -> str:
    [row], corpus = rows_of([document], run.themes.documents), run.corpus
    text = (corpus.texts or corpus.ids)[row] if row >= 0 else "A document that is not in your file"
    return f"“{shortened(' '.join(text.split()), 120)}”"


def joined_list(
    mine: tuple[Any, ...],
    base: tuple[Any, ...],
    theirs: tuple[Any, ...],
    referee: Referee,
    what: str,
    key: str,
) -> tuple[Any, ...]:
    """What they added to a list comes in. What they took off it is a conflict."""
    added = [each for each in theirs if each not in base and each not in mine]
    removed = [each for each in mine if each in base and each not in theirs]
    if added and referee.takes(f"added {key}", what, count=len(added)):
        mine = (*mine, *added)
    shown = ", ".join(each for each in removed if isinstance(each, str))
    clash = (
        f"They took back {counted(len(removed), what)} of yours{shown and ': '}{shortened(shown)}."
    )
    if removed and referee.takes(f"removed {key}", f"removed {what}", clash, len(removed)):
        mine = tuple(each for each in mine if each not in removed)
    return mine


def my_number(mine: Themes, other: Themes, side: Side, number: int) -> int | None:
    """My number for a theme of another copy, or for what I merged it into; None if I have none."""
    if number < 0:
        return number
    own = _by_key(mine, side).get(other.of(side, number).key)
    return None if own is None or (found := mine.successor(side, own)) == OTHER else found


def _by_key(themes: Themes, side: Side) -> dict[str, int]:
    return {record.key: n for (own, n), record in themes.records.items() if own == side}


def _under_my_ids(run: Run, mine: Run) -> Run:
    themes = with_ids_of(run.themes, run.corpus, mine.corpus, mine.themes.documents)
    # A copy that was shared in format 2 has the key of a fit's cluster on every older theme.
    records = {
        cluster: replace(record, key=mine.themes.records.get(cluster, record).key)
        if record.key == key_in_fit(themes.origin, *cluster)
        else record
        for cluster, record in themes.records.items()
    }
    return replace(run, themes=replace(themes, records=records))


class _Side:
    """The merge of the themes and their documents, or of the word clusters and their words."""

    def __init__(
        self, mine: Run, base: Run | None, theirs: Run, side: Side, referee: Referee
    ) -> None:
        self.run, self.start, self.theirs, self.side, self.referee = (
            mine,
            mine,
            theirs,
            side,
            referee,
        )
        self.base = base.themes if base else Themes()
        self.base_labels = suggestions(base, side) if base else {}
        self.in_base = _by_key(self.base, side)
        self.their_numbers = _by_key(theirs.themes, side)
        self.new: set[int] = set()  # my numbers for the themes that only they had
        self.revived: set[int] = set()
        self.to_dissolve: list[int] = []

    def joined(self) -> Run:
        theirs = self.theirs.themes
        for number in theirs.numbers(self.side):
            self._add_or_revive(number)
        for key, number in self.their_numbers.items():
            if theirs.of(self.side, number).heir is not None:
                self._give_up(key, number)
        for number in theirs.numbers(self.side):
            self._write(number)
        labels = self._labels()
        if self.side == "doc":
            self._verdicts()
            self._suggested()
        self._set(labels)
        for number in self.to_dissolve:
            if self.run.themes.of(self.side, number).heir is None:
                self.run = (dissolve if self.side == "doc" else dissolve_word_cluster)(
                    self.run, number
                )[0]
        return self.run

    def _mine(self, their_number: int | None) -> int | None:
        if their_number is None:
            return None
        return my_number(self.run.themes, self.theirs.themes, self.side, their_number)

    def _earlier(self, key: str) -> Theme:
        return self.base.of(self.side, self.in_base[key]) if key in self.in_base else Theme(key)

    def _as_they_have_it(self, base_number: int) -> int | None:
        """Their number for a theme of the base, after their merges; None if they dissolved it."""
        return my_number(self.theirs.themes, self.base, self.side, base_number)

    def _title(self, number: int) -> str:
        return title(self.start if number not in self.new else self.run, number, self.side)

    def _has_changed(self, themes: Themes, number: int) -> bool:
        """Whether one of us has worked on this theme since the base."""

        def work_on(themes: Themes, number: int | None) -> tuple[Any, ...]:
            record = Theme() if number is None else themes.of(self.side, number)
            kin = {
                each.key
                for (side, _), each in themes.records.items()
                if side == self.side
                and number is not None
                and number in (each.heir, each.split_from)
            }
            verdicts = {
                each[:1] + each[2:4]
                for each in themes.verdicts
                if self.side == "doc" and each.theme == number
            }
            return record.name, record.note, record.definition, kin, verdicts

        now = work_on(themes, number)
        was = work_on(self.base, self.in_base.get(themes.of(self.side, number).key))
        return now[:4] != was[:4] or not now[4] <= was[4]

    def _add_or_revive(self, number: int) -> None:
        side, themes, record = self.side, self.run.themes, self.theirs.themes.of(self.side, number)
        if self._mine(number) is not None:
            return
        own = _by_key(themes, side).get(record.key)
        if own is None:
            own = max(number, themes.next_number(side))
        if record.key in self.in_base:
            clash = f"They worked on {title(self.theirs, number, side)}, which you have given up."
            if not self._has_changed(self.theirs.themes, number):
                return
            if not self.referee.takes(record.key, NOUNS[side], clash):
                return
            self.revived.add(own)
        # One that got no members at the join was given up, and may get some with a conflict.
        elif not self.referee.takes(f"new {record.key}", f"new {NOUNS[side]}"):
            record = Theme(record.key)
        self.new.add(own)
        added = replace(
            record, parent=self._mine(record.parent), split_from=self._mine(record.split_from)
        )
        if added.parent in themes.parents:  # sub-themes have one level
            added = replace(added, parent=None)
        self.run = with_record(self.run, side, own, added)

    def _give_up(self, key: str, number: int) -> None:
        side, themes = self.side, self.run.themes
        own = _by_key(themes, side).get(key)
        if (
            own is None
            or themes.of(side, own).heir is not None
            or self._earlier(key).heir is not None
        ):
            return
        their_heir = self.theirs.themes.successor(side, number)
        heir, changed = self._mine(their_heir), self._has_changed(self.start.themes, own)
        if heir == OTHER:
            has_verdicts = side == "doc" and any(each.theme == own for each in themes.verdicts)
            is_mine = changed or has_verdicts or themes.of(side, own).is_named
            clash = f"They dissolved {self._title(own)}, which you have worked on." * is_mine
            if self.referee.takes(f"gone {key}", f"dissolved {NOUNS[side]}", clash):
                self.to_dissolve.append(own)
        elif heir not in (None, own):
            assert heir is not None
            clash = (
                f"They merged {self._title(own)}, which you have changed, into {self._title(heir)}."
            )
            if self.referee.takes(f"gone {key}", "merge", clash * changed):
                is_plain = side == "word" or (own in themes.sub_themes(heir))
                self.run = (
                    given_up(self.run, side, {own: heir})
                    if is_plain
                    else merge(self.run, heir, [own])[0]
                )
                # A merge gives up whatever is empty, and the new themes get their members later.
                for each in self.new:
                    self.run = with_fields(self.run, side, each, heir=None)

    def _write(self, number: int) -> None:
        """Their name, note and definition. Where both wrote, no text is lost."""
        side, theirs, own = self.side, self.theirs.themes.of(self.side, number), self._mine(number)
        if own is None or own in self.new:
            return
        was, mine, key = self._earlier(theirs.key), self.run.themes.of(side, own), theirs.key
        if theirs.name not in (was.name, mine.name):
            is_free = mine.name == was.name and (mine.key == key or not mine.name)
            clash = f"You named {cluster_id(side, own)} “{mine.name}”, and they “{theirs.name}”."
            if self.referee.takes(f"name {key}", "name", clash * (not is_free)):
                mine = replace(mine, name=theirs.name)
            elif self.referee.wanted is None and mine.name:
                mine = mine.beside(theirs.name, "")
        if theirs.note not in (was.note, mine.note) and self.referee.takes(f"note {key}", "note"):
            is_free = mine.note == was.note
            mine = replace(
                mine, note=theirs.note if is_free else both_texts(mine.note, theirs.note, was.note)
            )
        if theirs.definition and theirs.definition not in (was.definition, mine.definition):
            is_free = (
                not mine.definition
                or theirs.definition.joined(mine.definition) == theirs.definition
            )
            words = ", ".join([*theirs.definition.words, theirs.definition.description]).strip(", ")
            said = shortened(words) or "by nothing"
            clash = f"They defined {self._title(own)} otherwise than you: {said}."
            if self.referee.takes(f"definition {key}", "definition", clash * (not is_free)):
                mine = replace(mine, definition=theirs.definition)
        self.run = with_record(self.run, side, own, mine)

    def _labels(self) -> dict[Any, int]:
        """The suggestions. One that follows from a conflict goes the way of that conflict."""
        side, decided, their_themes = self.side, self.referee.decided, self.theirs.themes
        labels, theirs = suggestions(self.run, side), suggestions(self.theirs, side)
        placed = {each.document for each in self.run.themes.verdicts if each.main and side == "doc"}
        placed |= {each.document for each in their_themes.verdicts if each.main and side == "doc"}
        groups = defaultdict(list)
        for item, label in theirs.items():
            if item not in placed:
                groups[self.base_labels.get(item), label, labels.get(item)].append(item)
        free: dict[Any, int] = {}
        contested: dict[Any, int] = {}
        for (was, label, held), items in groups.items():
            target = self._mine(label)
            if target is None or target == held:
                continue
            moved = dict.fromkeys(items, target)
            cause = (
                None
                if was is None or self._as_they_have_it(was) is not None
                else decided.get(f"gone {self.base.of(side, was).key}")
            )
            is_strange_word = side == "word" and was is None and held is None
            if target in self.revived or cause or is_strange_word:
                labels |= moved
            elif cause is False or (was is not None and self._as_they_have_it(was) == label):
                continue
            elif (
                cause := decided.get(f"definition {their_themes.of(side, label).key}")
            ) is not None:
                labels |= moved if cause else {}
            elif held is None or (
                target in self.new
                if was is None
                else held == my_number(self.run.themes, self.base, side, was)
            ):
                free |= moved
            else:
                contested |= moved
        noun = _MEMBERS[side]
        if free and self.referee.takes(f"free {noun}s", f"regrouped {noun}", count=len(free)):
            labels |= free
        clash = f"You both regrouped {counted(len(contested), noun)}, in different ways."
        if contested and self.referee.takes(f"{noun}s", f"regrouped {noun}", clash, len(contested)):
            labels |= contested
        return labels

    def _verdicts(self) -> None:
        table = _by_document(self.run.themes.verdicts)
        their_themes = self.theirs.themes
        to_mine = {n: self._mine(n) for n in {each.theme for each in their_themes.verdicts}}
        theirs = _by_document(
            each._replace(theme=own)
            for each in their_themes.verdicts
            if (own := to_mine[each.theme]) is not None
        )
        passed_on = {
            n: self._mine(self._as_they_have_it(n))
            for n in {each.theme for each in self.base.verdicts}
        }
        earlier = _by_document(
            each._replace(theme=own)
            for each in self.base.verdicts
            if (own := passed_on[each.theme]) is not None and own not in self.revived
        )
        known = {*their_themes.documents.tolist(), *their_themes.absent.documents, *theirs}
        for document in sorted(known & {*earlier, *theirs}):
            was, said, mine = earlier[document], theirs[document], table[document]
            added = {
                n: each
                for n, each in said.items()
                if _gist(each) not in (_gist(was.get(n)), _gist(mine.get(n)))
            }
            # A mention of theirs adds nothing to my placing it there.
            added = {
                n: each
                for n, each in added.items()
                if not (each.speaks and n in mine and mine[n].main and n not in was)
            }
            # Their merges drop each "no", and their sub-themes take over from the parent.
            removed = [
                n
                for n, each in was.items()
                if n not in said
                and _gist(mine.get(n)) == _gist(each)
                and (each.speaks or not self._took_in_others(n))
            ]
            if not (added or removed):
                continue
            parents = {self.run.themes.parents.get(n) for n in added}
            has_new_main = any(each.main for each in added.values())
            overruled = [
                each
                for n, each in mine.items()
                if n not in parents
                and (
                    n in removed
                    or (n in added and (each.main or each.speaks != added[n].speaks))
                    or (each.main and has_new_main)
                )
            ]
            clash = overruled and self._clash(document, overruled, list(added.values()))
            follows = not clash and self.revived & added.keys()
            if follows or self.referee.takes(
                f"document {document}", "judged document", clash or ""
            ):
                kept = {
                    n: each._replace(main=each.main and not has_new_main)
                    for n, each in mine.items()
                    if n not in removed and not (each.main and has_new_main and not each.random)
                }
                table[document] = kept | added
        verdicts = tuple(each for own in table.values() for each in own.values())
        self.run = with_themes(self.run, verdicts=verdicts)

    def _suggested(self) -> None:
        """Their suggestions for a theme come in if I have none, or only they have learnt since."""
        themes, theirs = self.run.themes, self.theirs.themes.suggested
        frame = np.union1d(themes.frame, self.theirs.themes.frame)
        mine, drafted, learnt = themes.suggested, {}, {}
        for number in self.theirs.themes.numbers("doc") if self.referee.wanted is None else ():
            own, key = self._mine(number), self.theirs.themes.of("doc", number).key
            if own is None or themes.of("doc", own).key != key or number not in theirs.drafted:
                continue
            if own in themes.strict and number not in self.theirs.themes.strict:
                continue
            if own not in mine.drafted or own in themes.strict:
                drafted[own] = theirs.drafted[number]
            was = self.base.suggested.learnt.get(self.in_base.get(key, OTHER), no_ids())
            is_free = own not in mine.learnt or np.array_equal(mine.learnt[own], was)
            if (
                is_free
                and number in theirs.learnt
                and not np.array_equal(theirs.learnt[number], was)
            ):
                learnt[own] = theirs.learnt[number]
        if drafted or learnt:
            # What they do not have keeps the suggestions that it has here.
            self.run = held_still(self.run)
            mine = self.run.themes.suggested
            mine = mine.without({*drafted} & {*themes.strict})
            self.run = with_themes(
                self.run, suggested=mine.written(theirs.documents, drafted, learnt)
            )
        self.run = with_themes(self.run, frame=frame)

    def _took_in_others(self, own: int) -> bool:
        """Whether they merged another theme with this one of mine."""
        records = self.theirs.themes.records.items()
        return any(
            side == "doc"
            and each.heir is not None
            and each.heir >= 0
            and self._earlier(each.key).heir is None
            and self._mine(each.heir) == own
            for (side, _), each in records
        )

    def _clash(self, document: int, mine: list[Verdict], theirs: list[Verdict]) -> str:
        def worded(verdicts: list[Verdict]) -> str:
            verdicts = [each for each in verdicts if each.theme != CODED]
            if len(verdicts) > 2:  # a coded document has a no for most themes
                verdicts = [each for each in verdicts if each.speaks] or verdicts
            return " and ".join(
                "starred"
                if each.theme == STAR
                else f"{_HOW[each.speaks, each.main]} {self._title(each.theme)}"
                for each in verdicts
            )

        answer = f"They say: {worded(theirs)}." if theirs else "They took that back."
        return f"{_quoted(self.start, document)} You say: {worded(mine)}. {answer}"

    def _set(self, labels: dict[Any, int]) -> None:
        side, run = self.side, self.run
        for each in run.themes.verdicts if side == "doc" else ():
            if each.main:
                labels[each.document] = each.theme
            elif not each.speaks and labels.get(each.document) == each.theme:
                labels[each.document] = OTHER
        if side == "word" and not labels:
            return
        present = np.array([labels.get(item, OTHER) for item in items_of(run, side)])
        self.run = relabelled(with_absent(run, side, labels), side, present)
        for parent in {*run.themes.parents.values()} if side == "doc" else ():
            self.run = handed_down(self.run, parent)


def _gist(verdict: Verdict | None) -> tuple[bool, bool] | None:
    return verdict and (verdict.speaks, verdict.main)


def _by_document(verdicts: Any) -> defaultdict[int, dict[int, Verdict]]:
    """Where two themes have become one, the weightier verdict holds."""
    table: defaultdict[int, dict[int, Verdict]] = defaultdict(dict)
    for each in sorted(verdicts, key=lambda each: (each.main, each.speaks)):
        table[each.document][each.theme] = each
    return table
