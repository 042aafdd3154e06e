"""Six short lessons on the method, each sized for a projector and restored by its link."""

from coclust.ui.lessons.room import choose_lesson, show_lesson

show_lesson(choose_lesson())
