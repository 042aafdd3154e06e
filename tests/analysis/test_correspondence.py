import numpy as np
import pytest
from scipy.stats import chi2_contingency

from coclust.analysis.findings.groupings import grouping
from coclust.analysis.words.correspondence import correspondence, principal_coordinates
from coclust.analysis.words.keywords import theme_groups
from coclust.errors import InputError
from tests.analysis.runs import one_theme, with_other
from tests.store.runs import teaching_run

# Staff by smoking habit, from Greenacre's "Theory and Applications of Correspondence Analysis".
SMOKERS = np.array([[4, 2, 3, 2], [4, 3, 7, 4], [25, 10, 12, 4], [18, 24, 33, 13], [10, 6, 7, 2]])


def test_the_textbook_table_gives_the_textbook_figures():
    places, inertias = principal_coordinates(SMOKERS, np.array([[42, 29, 20, 9]]))
    assert inertias == pytest.approx([0.074759, 0.010017, 0.000414], abs=1e-6)
    assert inertias.sum() == pytest.approx(chi2_contingency(SMOKERS).statistic / SMOKERS.sum())
    staff = [[-0.066, 0.194], [0.259, 0.243], [-0.381, 0.011], [0.233, -0.058], [-0.201, -0.079]]
    habits = [[-0.393, 0.030], [0.099, -0.141], [0.196, -0.007], [0.294, 0.198]]
    expected = np.array([*staff, *habits, [-0.258, -0.118]])
    assert places[:, :2] * np.sign(places[0, :2] * expected[0]) == pytest.approx(expected, abs=1e-3)


def test_groups_move_no_axis_and_one_that_is_a_theme_lies_on_it():
    run = with_other()
    plain, overlaid = correspondence(run), correspondence(run, theme_groups(run))
    assert overlaid.places[: len(plain.places)] == pytest.approx(plain.places)
    points = overlaid.on_axes(0, 1).set_index(["kind", "title"])[["x", "y"]]
    themes = points.loc["theme"]
    assert points.loc["group"].loc[themes.index].to_numpy() == pytest.approx(themes.to_numpy())


def test_a_class_lies_nearest_to_the_theme_that_holds_it():
    run = teaching_run()
    classes = grouping(run, run.corpus.layout.label_column)
    found = correspondence(run, classes)
    themes, groups = (found.places[found.points["kind"] == each] for each in ("theme", "group"))
    nearest = np.linalg.norm(groups[:, None] - themes, axis=2).argmin(axis=1)
    assert (nearest[classes.codes] == run.clustering.doc_labels).mean() > 0.7


def test_too_few_themes_are_named_as_the_cause():
    with pytest.raises(InputError, match="three themes"):
        correspondence(one_theme())
