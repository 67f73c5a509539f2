"""Two curves fit the same points, and the truth decides which was the better bet."""

import numpy as np
import streamlit as st

from core.induction.razor import CURVES, TEST_X, TRAIN_X, curve_errors, height
from playground.figures import theme
from playground.figures.text import fixed, markup_text
from playground.language import _
from playground.widgets import controls
from playground.widgets.parts import try_this
from playground.widgets.stage import Frame, stage
from playground.workspace import session
from playground.workspace.declared import control
from playground.workspace.memo import worded

COLOURS = {"A": theme.POSITIVE, "B": theme.NEGATIVE}
ALONG = np.linspace(0.2, 5.8, 141)
TRAIN_DOT = f'<circle r="9" fill="{theme.TRAIN}"/>'
TEST_DOT = f'<path d="M0-11L11 0 0 11-11 0z" fill="{theme.TEST}"/>'
TRUTH = f'fill="none" stroke="{theme.TRUTH}" stroke-opacity=".28" stroke-width="14"'


def razor_view() -> None:
    session.show_aside(_("Two curves"))
    try_this(_("Both curves fit every training point. Which would you trust? Now drag the slider."))
    steps = control("concepts.ripple").high
    frames = worded("razor", steps, lambda: [_frame(step / steps) for step in range(steps + 1)])
    stage(
        "concepts.ripple",
        frames,
        controls.open_ended("concepts.ripple", _("How wiggly the truth is"), steps, 0),
        title=_("Two curves"),
        height=470,
        legend=[
            (_("Training points"), TRAIN_DOT),
            (_("Test points, seen only afterwards"), TEST_DOT),
            (_("The truth"), f'<path d="M-16 0H16" {TRUTH}/>'),
        ],
        file="two-curves",
    )
    with st.expander(_("The curves, and the arithmetic of their errors")):
        st.latex(r"A(x)=-x^2+6x+1\qquad B(x)=A(x)+2\cos\pi x")
        st.markdown(
            _(
                "With the slider at $s$, the truth lies $s/10$ of the way from A to B. The curves "
                "meet at each training point, and are 2 apart at each test point. So the mean "
                "squared error on the test points is $(2s/10)^2$ for A and $(2-2s/10)^2$ for B. "
                "The slider's two ends are the two halves of the book's figure 1.4."
            )
        )


def _frame(ripple: float) -> Frame:
    errors = curve_errors(TEST_X, ripple)
    if errors["A"] < errors["B"]:
        heading = _("The simpler curve A wins.")
        sentence = _(
            "Occam's razor is this bet: of the hypotheses that fit, choose the simplest. It pays "
            "when the truth is smooth."
        )
    elif errors["A"] == errors["B"]:
        heading = _("A tie.")
        sentence = _("The truth lies halfway between the curves, so both miss by as much.")
    else:
        heading = _("The wiggly curve B wins.")
        sentence = _(
            "The training points have not moved, so they could not have told you. A bias helps "
            "only when it suits the truth."
        )
    figures = [
        (_("{curve}: test error", curve=name), fixed(error, 2), COLOURS[name])
        for name, error in errors.items()
    ]
    return Frame(_svg(ripple), heading, sentence, figures)


def _svg(ripple: float) -> str:
    def places(x: np.ndarray, ripple: float) -> list[str]:
        pairs = zip(160 * x, 300 - 23.5 * height(x, ripple), strict=True)
        return [f"{across:.1f} {down:.1f}" for across, down in pairs]

    def path(ripple: float, style: str) -> str:
        return f'<path d="M{"L".join(places(ALONG, ripple))}" {style}/>'

    def label(text: str, name: str, x: float, shift: str) -> str:
        [place] = places(np.array([x]), CURVES[name])
        return (
            f'<text transform="translate({place}) translate({shift})" fill="{COLOURS[name]}">'
            f"{markup_text(text)}</text>"
        )

    parts = [f'<path d="M10 4V300H950" fill="none" stroke="{theme.NEUTRAL}"/>', path(ripple, TRUTH)]
    for name, own in CURVES.items():
        style = f'fill="none" stroke="{COLOURS[name]}" stroke-width'
        gaps = map("M{}L{}".format, places(TEST_X, ripple), places(TEST_X, own), strict=True)
        parts.append(f'<path d="{"".join(gaps)}" {style}="1.5" stroke-dasharray="3 4"/>')
        parts.append(path(own, f'{style}="3"'))
    for x, dot in ((TRAIN_X, TRAIN_DOT), (TEST_X, TEST_DOT)):
        parts += [f'<g transform="translate({place})">{dot}</g>' for place in places(x, ripple)]
    parts += [label(_("A: smooth"), "A", 3, "0 -22"), label(_("B: wiggly"), "B", 3, "0 32")]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 306" text-anchor="middle" '
        f'font-size="19" font-weight="700" stroke-linejoin="round">{"".join(parts)}</svg>'
    )
