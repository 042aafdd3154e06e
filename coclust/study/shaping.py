"""The verbs that shape themes."""

from coclust.study.keeping import Keeping


class Shaping(Keeping):
    pass
