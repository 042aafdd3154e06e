"""The verbs that shape word clusters."""

from coclust.study.keeping import Keeping


class WordShaping(Keeping):
    pass
