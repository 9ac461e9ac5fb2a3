"""What the review's link holds."""

from dataclasses import dataclass

from scenes.kit.form import Form
from scenes.kit.settings import Choice, Setting, SettingError, setting
from ui.review.questions import LETTERS, QUESTIONS

SECTIONS = {name: name.capitalize() for name in ("formulas", "notation", "derivations", "uses", "reading", "quiz")}
OPEN = "-"
BLANK = OPEN * len(QUESTIONS)


@dataclass(frozen=True)
class Answers(Setting):
    """A letter for each question, or a dash where it is still open."""

    def parse(self, text: str) -> str:
        if len(text) > len(BLANK) or set(text) - set(LETTERS + OPEN):
            raise SettingError("are not answers to this quiz")
        return text.ljust(len(BLANK), OPEN)

    def text(self, value: str) -> str:
        return value.rstrip(OPEN)


@dataclass(frozen=True)
class Settings:
    section: str = setting(Choice("Section", SECTIONS, buttons=True, default="formulas"))
    question: str = setting(
        Choice("Question", {"next": "The first open one"} | {each.id: each.text for each in QUESTIONS}, default="next")
    )
    answers: str = setting(Answers(default=BLANK))


FORM = Form("review", Settings)
