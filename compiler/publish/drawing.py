"""Lays a chart out, in points. Play runs down a spine; loops go back on its left and are left on its right."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .chart import Branch, Exit, Group, Line, Loop, Part, end_of, walk
from .lettering import width_of, wrapped

TYPE_SIZE = 8.5
_SMALL, _BOLD = 6.5, 1.08
_LEADING, _PADDING = 9.6, 2.4
_GAP, _TURN, _LANE, _INDENT, _TIP, _SPINE = 6.0, 3.5, 6.0, 20.0, 5.0, 9.0
_BESIDE = 25.0  # between a question and the answer on its right

Point = tuple[float, float]


class Shape(NamedTuple):
    kind: str  # a line's, or question, loop, end or group
    x: float
    y: float
    width: float
    height: float


class Text(NamedTuple):
    kind: str
    x: float
    y: float
    text: str
    rule: str | None = None  # where it leads
    aid: str | None = None


class Wire(NamedTuple):
    points: Sequence[Point]
    has_arrow: bool


class Lane(NamedTuple):
    left: float
    spine: float
    right: float

    def narrowed(self, left: float = 0, right: float = 0) -> "Lane":
        return Lane(self.left + left, self.spine + left, self.right - right)


class Drawing:
    def __init__(self, parts: Sequence[Part], titles: Mapping[str, str], width: float) -> None:
        self.titles, self.width = titles, width
        self.shapes: list[Shape] = []
        self.texts: list[Text] = []
        self.wires: list[Wire] = []
        self.leaving: list[list[Point]] = []  # where each break stands, by loop
        self.rule: str | None = None
        lane = Lane(1, 1 + _SPINE, width - 1)
        bottom, _ = self.block([*parts, Exit("End")], lane, self.pill("end", "Start", lane, 1))
        self.height = bottom + 1

    def block(self, parts: Sequence[Part], lane: Lane, y: float, gap: float = _GAP) -> tuple[float, bool]:
        """Draws from the spine at `y`. Gives the bottom, and whether play goes on from there."""
        goes_on, previous = True, None
        for part in parts:
            if not goes_on:
                break
            if not (isinstance(part, Line) and isinstance(previous, Line)):
                is_boxed = not isinstance(part, Group) and part != Exit(None)
                self.wire((lane.spine, y), (lane.spine, y + gap), arrow=is_boxed)
                y += gap
            (y, goes_on), previous, gap = self.part(part, lane, y), part, _GAP
        return y, goes_on

    def part(self, part: Part, lane: Lane, y: float) -> tuple[float, bool]:
        match part:
            case Line():
                return self.line(part, lane, y), True
            case Branch():
                return self.branch(part, lane, y)
            case Loop():
                return self.loop(part, lane, y)
            case Group():
                return self.group(part, lane, y)
        if part.text is None:
            self.leaving[-1].append((lane.spine, y + _GAP / 2))
            return y + _GAP, False
        return self.pill("end", part.text, lane, y), False

    def line(self, line: Line, lane: Lane, y: float) -> float:
        """Its rule is named unless the line before had the same."""
        rule = line.rule if line.rule != self.rule and not (line.aids and not line.text) else None
        self.rule = line.rule
        x = lane.left + (13 if line.kind == "manual" else 4)
        room = lane.right - x - 3 - (width_of(rule, _SMALL) + 3 if rule else 0)
        bottom = self.write(line.kind, line.text, x, y + _PADDING / 2, room) if line.text else y + _PADDING / 2
        for aid in line.aids:
            title, last = f"▸ {self.titles[aid]}", self.texts[-1]
            used = last.x - x + width_of(last.text, TYPE_SIZE) * (_BOLD if last.aid else 1) + 3
            if bottom > y + _PADDING and used + width_of(title, TYPE_SIZE) * _BOLD <= room:
                self.texts.append(Text("aid", x + used, last.y, title, aid=aid))
            else:
                bottom = self.write("aid", title, x, bottom, room / _BOLD, aid)
        self.texts += [Text("rule", lane.right - 4, y + _LEADING - 1, rule, rule)] if rule else []
        self.shapes.append(Shape(line.kind, lane.left, y, lane.right - lane.left, bottom + _PADDING / 2 - y))
        return bottom + _PADDING / 2

    def branch(self, branch: Branch, lane: Lane, y: float) -> tuple[float, bool]:
        taken, otherwise = branch.labels
        is_brief = len(branch.taken) <= 2 and all(isinstance(each, Line | Exit) for each in branch.taken)
        if is_brief and not branch.otherwise and lane.right - lane.left > 200:
            return self.branch_beside(branch, lane, y), True
        below = self.pill("question", branch.question, lane, y)
        inner = lane.narrowed(_INDENT, _LANE if branch.otherwise else 0)
        self.label(taken, inner.spine + 4, below + _SMALL)
        self.label(otherwise, lane.spine + 2, below + _SMALL)
        end, goes_on = self.block(branch.taken, inner, below, _GAP + 3)
        y = end + _TURN * goes_on
        self.wire((lane.spine, below), (lane.spine, y))
        if not branch.otherwise:
            if goes_on:
                self.wire((inner.spine, end), (inner.spine, y), (lane.spine, y), arrow=True)
            return y, True
        bottom, other_goes_on = self.block(branch.otherwise, lane.narrowed(right=_LANE), y)
        if not goes_on:
            return bottom, other_goes_on
        side, joint = lane.right - 1, bottom + _TURN + 1
        way = [(inner.spine, end), (inner.spine, y), (side, y), (side, joint), (lane.spine, joint)]
        self.wire(*way, arrow=other_goes_on)
        if other_goes_on:
            self.wire((lane.spine, bottom), (lane.spine, joint))
        return joint, True

    def branch_beside(self, branch: Branch, lane: Lane, y: float) -> float:
        """A short answer stands on the right of its question, which saves a row."""
        first = branch.taken[0]
        share = 0.45 if isinstance(first, Line) else 0.9 if first == Exit(None) else 0.55
        below = self.pill("question", branch.question, lane._replace(right=_between(lane, share)), y)
        tip = (self.shapes[-1].x + self.shapes[-1].width, (y + below) / 2)
        self.label(branch.labels[0], tip[0] + 2, tip[1] - 2)
        self.label(branch.labels[1], lane.spine + 4, below + _SMALL - 0.5)
        end, goes_on = below, False
        if branch.taken == [Exit(None)]:
            self.leaving[-1].append(tip)
        else:
            inner = Lane(tip[0] + _BESIDE, tip[0] + _BESIDE + _SPINE, lane.right)
            top = tip[1] - (_LEADING + _PADDING) / 2
            self.wire(tip, (inner.left, tip[1]), arrow=True)
            end, goes_on = self.part(first, inner, top)
            if goes_on and branch.taken[1:]:
                rest = branch.taken[1]
                end, goes_on = self.part(rest, inner, end) if isinstance(rest, Line) else self.block([rest], inner, end)
        bottom = max(end + _TURN, below + _SMALL + 1.5) if goes_on else max(end, below + 2)
        if goes_on:
            self.wire((inner.spine, end), (inner.spine, bottom), (lane.spine, bottom), arrow=True)
        self.wire((lane.spine, below), (lane.spine, bottom))
        return bottom

    def loop(self, loop: Loop, lane: Lane, y: float) -> tuple[float, bool]:
        top, inner = self.pill("loop", loop.text, lane, y), lane.narrowed(_LANE + 2, _LANE)
        self.leaving.append([])
        end, goes_round = self.block(loop.body, inner, top)
        breaks, turn, back = self.leaving.pop(), end + _TURN, lane.left + 4
        if goes_round:
            self.wire((inner.spine, end), (inner.spine, turn), (back, turn), (back, top), arrow=True)
        joint, side = turn + _TURN, lane.right - 1
        if loop.runs_out and goes_round:
            self.wire((inner.spine, turn), (inner.spine, joint), (lane.spine, joint))
        for start in breaks:
            self.wire(start, (side, start[1]), (side, joint), (lane.spine, joint))
        return joint, loop.runs_out or bool(breaks)

    def group(self, group: Group, lane: Lane, y: float) -> tuple[float, bool]:
        inner, frame = Lane(lane.left + 2.5, lane.spine, lane.right - 2.5), len(self.shapes)
        x = lane.spine + 6
        below = self.write("heading", group.title, x, y + 1, (lane.right - x - 3) / _BOLD) - _GAP + 1
        self.wire((lane.spine, y), (lane.spine, below))
        end, goes_on = self.block(group.body, inner, below)
        bottom = max(end, below + _GAP) + 2.5
        if goes_on:
            self.wire((lane.spine, end), (lane.spine, bottom))
        self.shapes.insert(frame, Shape("group", lane.left, y, lane.right - lane.left, bottom - y))
        return bottom, goes_on or Exit(end_of(group.title)) in walk(group.body)

    def pill(self, kind: str, text: str, lane: Lane, y: float) -> float:
        """A shape as wide as its words, and wide enough to reach the wires under it."""
        room = lane.right - lane.left - 2 * _TIP - 4
        widest = max(width_of(each, TYPE_SIZE) for each in wrapped(text, TYPE_SIZE, room))
        bottom = self.write(kind, text, lane.left + _TIP + 2, y + _PADDING / 2, room) + _PADDING / 2
        self.shapes.append(Shape(kind, lane.left, y, max(widest + 2 * _TIP + 4, 2 * _INDENT), bottom - y))
        return bottom

    def write(self, kind: str, text: str, x: float, y: float, room: float, aid: str | None = None) -> float:
        for line in wrapped(text, TYPE_SIZE, room):
            y += _LEADING
            self.texts.append(Text(kind, x, y - 2, line, aid=aid))
        return y

    def label(self, text: str, x: float, y: float) -> None:
        self.texts.append(Text("label", x, y, text))

    def wire(self, *points: Point, arrow: bool = False) -> None:
        self.wires.append(Wire(points, arrow))


def _between(lane: Lane, share: float) -> float:
    return lane.left + share * (lane.right - lane.left)
