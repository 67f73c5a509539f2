"""Set a homework as one offline worksheet, and mark what comes back."""

from playground.language import _
from playground.lessons.homework.marking_panel import marking_panel
from playground.lessons.homework.setting_panel import setting_panel
from playground.widgets import controls
from playground.workspace import session


def show() -> None:
    session.show_aside(_("Practice questions"))
    views = {"set": _("Set a homework"), "mark": _("Mark the answers")}
    if controls.tabs("homework.view", _("Homework"), views) == "set":
        setting_panel()
    else:
        marking_panel()
