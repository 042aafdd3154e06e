"""Model-written answers, for the files that the readers' tests make."""

SUBJECTS = ["The pool", "Our room", "The lift", "Breakfast", "The garden", "Reception"]
VERDICTS = ["was far too cold", "needs a good clean", "was closed all day", "made us smile"]
ANSWERS = [f"{subject} {verdict}" for verdict in VERDICTS for subject in SUBJECTS]
ROWS = list(enumerate(ANSWERS, start=1))
