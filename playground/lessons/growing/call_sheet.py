"""The pseudocode with one call's lines lit, above the stack of calls that led to it."""

import html

from core import Tree
from core.tree.explaining.calls import Call, Trace, call_stack
from playground.figures.text import markup_text, number
from playground.language import _
from playground.lessons.growing import pseudocode
from playground.lessons.growing.pseudocode import Listing, branch_words
from playground.widgets.node_arithmetic import score_sheet
from playground.widgets.node_details import explained
from playground.widgets.translating import translated

CALLS_SHOWN = 6


def call_sheet(book: str, tree: Tree, node: int, has_begun: bool, is_finished: bool) -> None:
    write = pseudocode.zhou if book == "zhou" else pseudocode.ciml
    code = _code(write(explained(tree, node), has_begun))
    title = _("Call stack when this node was made") if is_finished else _("Call stack")
    levels = _levels(book, translated(tree), call_stack(tree, node), has_begun)
    stack = f'<p class="title">{title}</p><ol class="stack">{levels}</ol>'
    score_sheet("calls", f'<div class="calls">{code}{stack}</div>')


def queue_sheet(order: str, trace: Trace, step: int) -> None:
    listing = pseudocode.loop(order, trace, step, explained(trace.tree, trace.node(step)))
    score_sheet("calls", f'<div class="calls">{_code(listing)}</div>')


def _code(listing: Listing) -> str:
    items = []
    for line in listing.lines:
        text = _span("text", line.text).replace("ᵥ", "<sub>v</sub>")
        text += _span("note", listing.notes.get(line.number, ""))
        items.append(_item(line.number in listing.lit, line.indent, line.number, text))
    remark = listing.remark and f'<p class="remark">{markup_text(listing.remark)}</p>'
    label = html.escape(_("Pseudocode"))
    return f'<ol class="code" aria-label="{label}">{"".join(items)}</ol>{remark}'


def _levels(book: str, tree: Tree, calls: list[Call], has_begun: bool) -> str:
    """A deep stack keeps the root's call and the newest ones."""
    # Zhou makes no call for an empty branch: the parent's call labels it.
    is_skipped = book == "zhou" and len(calls) > 1 and not calls[-1].weight
    running = calls[-1 - is_skipped]
    shown = calls if len(calls) <= CALLS_SHOWN else [calls[0], None, *calls[2 - CALLS_SHOWN :]]
    items = []
    for indent, call in enumerate(shown):
        if call is None:
            gap = _("calls in between: {count:,}", count=len(calls) - len(shown) + 1)
            items.append(_item(False, indent, "⋮", _span("rows", gap)))
            continue
        is_call = not is_skipped or call is not calls[-1]
        if not is_call:
            state = _("a leaf, with no call")
        elif not has_begun:
            state = _("about to start")
        else:
            state = _state(book, call, call is running)
        name = branch_words(tree, call.node) if call.node else _("Root node")
        text = _span("text", name) + _span("rows", _rows(call)) + _span("state", state)
        depth = str(tree.nodes.depth[call.node] + 1) if is_call else ""
        items.append(_item(call is running, indent, depth, text))
    return "".join(items)


def _state(book: str, call: Call, is_running: bool) -> str:
    if not call.branch:
        return _("splits") if call.branches else _("returns a leaf")
    place = {"branch": call.branch, "branches": call.branches}
    if is_running:
        return _("at line {line}, branch {branch:,} of {branches:,}", line=12, **place)
    line = 14 if book == "zhou" else 16 if call.branch == 1 else 17
    return _("waits at line {line}, branch {branch:,} of {branches:,}", line=line, **place)


def _rows(call: Call) -> str:
    """Rows with blanks come in pieces, so their weight is not their number."""
    if not call.weight:
        return _("no rows")
    size = number(call.weight, 2)
    is_whole = size == number(round(call.weight) if call.rows is None else len(call.rows))
    words = _("rows: {count}", count=size) if is_whole else _("weight: {weight}", weight=size)
    if call.rows is None:
        return words
    return f"{words} {{{', '.join(str(row + 1) for row in call.rows)}}}"


def _item(is_lit: bool, indent: int, label: str, markup: str) -> str:
    current = ' aria-current="step"' if is_lit else ""
    body = f'<span class="body" style="--indent:{indent}">{markup}</span>'
    return f'<li{current}><span class="number">{label}</span>{body}</li>'


def _span(kind: str, text: str) -> str:
    return text and f'<span class="{kind}">{markup_text(text)}</span>'
