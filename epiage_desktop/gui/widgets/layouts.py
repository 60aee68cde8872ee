"""Rows, columns, splitters and tabs."""

from collections.abc import Iterable, Mapping
from typing import Final

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QSplitter, QTabWidget, QWidget

Content = QWidget | QLayout
Part = Content | None
STRETCH: Final = None  # a part that is empty, and takes the room that is left

SPACING = 8  # pixels
PIXELS_PER_SHARE = 1000  # more than any part's least size, so that only the ratio of the shares counts


def row(*parts: Part, grow: Content | None = None) -> QBoxLayout:
    """`grow` is the part that takes the room that is left."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, grow)


def column(*parts: Part, grow: Content | None = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, grow)


def _box(direction: QBoxLayout.Direction, parts: Iterable[Part], grow: Content | None) -> QBoxLayout:
    box = QBoxLayout(direction)
    set_margin(box, 0)
    box.setSpacing(SPACING)
    for part in parts:
        stretch = 1 if part is grow else 0
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch)
        else:
            box.addLayout(part, stretch)
    return box


def set_margin(layout: QLayout, margin: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)


def panel(content: Content, margin: int = 0) -> QWidget:
    widget = QWidget()
    layout = column(content, grow=content)
    set_margin(layout, margin)
    widget.setLayout(layout)
    return widget


def side_by_side(left: Content, right: Content, shares: tuple[int, int] = (1, 1)) -> QSplitter:
    return _splitter(Qt.Orientation.Horizontal, (left, right), shares)


def one_above_other(upper: Content, lower: Content, shares: tuple[int, int] = (1, 1)) -> QSplitter:
    return _splitter(Qt.Orientation.Vertical, (upper, lower), shares)


def _splitter(orientation: Qt.Orientation, contents: Iterable[Content], shares: Iterable[int]) -> QSplitter:
    splitter = QSplitter(orientation)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(SPACING)
    splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
    for content in contents:
        splitter.addWidget(panel(content))
    splitter.setSizes([share * PIXELS_PER_SHARE for share in shares])
    return splitter


def tabs(contents: Mapping[str, Content]) -> QTabWidget:
    widget = QTabWidget()
    for title, content in contents.items():
        widget.addTab(panel(content, SPACING), title)
    return widget
