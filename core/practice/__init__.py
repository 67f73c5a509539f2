"""Questions for pencil and paper, made from a seed, and marking that names the mistake."""

from core.practice.kinds import KINDS, question
from core.practice.marking import Mark
from core.practice.questions import Question

__all__ = ["KINDS", "Mark", "Question", "question"]
