"""Distribute a lecture's blocks over slides and speaker notes.

A paragraph goes to the notes. Its slide keeps only the sentences that contain bold text, and the
sentence that introduces a formula, a list or code.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from bs4 import Tag

from course_utils.language import translate
from course_utils.web.heights import (
    SLIDE_HEIGHT,
    count_characters,
    estimate_code_height,
    estimate_formula_height,
    estimate_table_height,
    estimate_text_height,
)
from course_utils.web.pages import Page
from course_utils.web.sentences import split_sentences
from course_utils.web.templating import render_macro

_KEY_CODE_PATTERN = re.compile(r"^(def |while |for _ in|from (sklearn|scipy|statsmodels))", re.M)
_MAX_TABLE_ROW_COUNT = 20  # a longer output table is reference material

type _SlideKind = Literal["title", "text", "figure", "quiz"]


@dataclass
class Slide:
    """One slide.

    Attributes
    ----------
    heading : str
        HTML of the current section's heading.
    kind : {"title", "text", "figure", "quiz"}, default="text"
        The layout, which is also a CSS class.
    elements, notes : list of str
        HTML of the visible content and of the speaker notes.
    remaining_height : float, default=SLIDE_HEIGHT
        In lines of text.
    """

    heading: str
    kind: _SlideKind = "text"
    elements: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    remaining_height: float = SLIDE_HEIGHT


def build_slides(page: Page) -> list[Slide]:
    """Convert a lecture to slides.

    Parameters
    ----------
    page : Page
        A lecture whose first block is a heading.

    Returns
    -------
    list of Slide
    """
    builder = _DeckBuilder(page.language)
    for block, next_block in zip(page.blocks, [*page.blocks[1:], None], strict=True):
        builder.add_block(block, next_block)
    return [slide for slide in builder.slides if slide.elements or slide.kind == "title"]


class _DeckBuilder:
    def __init__(self, language: str) -> None:
        label = translate("site.predict", language).strip("\u202b\u202c")
        self.prediction_label = render_macro("strong", label)
        self.heading = ""
        self.slides: list[Slide] = []
        self.pending_introductions: list[str] = []  # go on the same slide as the next element
        self.pending_notes: list[str] = []  # likewise
        self.has_pending_prediction = False

    def add_block(self, block: Tag, next_block: Tag | None) -> None:
        match _get_block_type(block):
            case "h1" | "h2" | "h3":
                self.heading = block.decode_contents()
                self._start_slide("title" if block.name == "h1" else "text")
            case "p":
                self._add_paragraph(block, next_block)
            case "formula":
                self._add_element(str(block), estimate_formula_height(str(block)))
            case "ul" | "ol":
                self._add_list(block)
            case "table":
                self._add_table(block)
            case "code":
                self._add_code(block)
            case "figure":
                self._add_figure(block)
            case "details":
                self._add_answer(block)
            case "question":
                self._start_slide("quiz").elements.append(str(block))
                self.slides[-1].notes += [
                    render_macro("paragraph", explanation.decode_contents())
                    for explanation in block.select(".explanation")
                ]
            case "score":
                self.slides[-1].remaining_height = 0
            case _:
                self._add_element(str(block), estimate_code_height(block.get_text()))

    def _start_slide(self, kind: _SlideKind = "text") -> Slide:
        """Append a slide. If the previous slide is empty, the new one inherits its notes."""
        previous = self.slides[-1] if self.slides else None
        notes = []
        if previous and not previous.elements and previous.kind != "title":
            notes = previous.notes
        self.slides.append(Slide(self.heading, kind, notes=notes))
        return self.slides[-1]

    def _add_element(self, html: str, height: float) -> None:
        """Append `html` to the current slide or, if `height` does not fit, to a new slide."""
        height += self._estimate_pending_height()
        slide = self.slides[-1]
        if slide.kind != "text" or (slide.elements and height > slide.remaining_height):
            slide = self._start_slide()
        slide.elements += [*self.pending_introductions, html]
        slide.notes += self.pending_notes
        slide.remaining_height -= height
        self.pending_introductions, self.pending_notes = [], []

    def _add_paragraph(self, block: Tag, next_block: Tag | None) -> None:
        sentences = split_sentences(block)
        html = render_macro("paragraph", block.decode_contents())
        slide = self.slides[-1]
        if self.prediction_label in sentences:
            question = " ".join(sentences[sentences.index(self.prediction_label) :])
            self._start_slide().notes.append(html)
            height = estimate_text_height(question) + 1
            self._add_element(render_macro("paragraph", question, "prediction"), height)
            self.has_pending_prediction = True
        elif _is_question(block):
            self._add_element(html, estimate_text_height(html))
        elif slide.kind == "title" and _get_block_type(next_block) != "ul":
            slide.notes.append(html)
            slide.elements += [
                render_macro("paragraph", str(strong))
                for strong in block.select("strong")
                if "?" in strong.text
            ]
        else:
            self._add_explanation(sentences, html, _get_block_type(next_block))

    def _add_explanation(self, sentences: list[str], html: str, next_type: str | None) -> None:
        slide = self.slides[-1]
        introduces_next = next_type == "formula" or (
            next_type in ("ul", "ol", "table", "code", "div") and sentences[-1].endswith(":")
        )
        body_sentences = sentences[:-1] if introduces_next else sentences
        key_points = _select_key_points(body_sentences)
        if not (key_points or introduces_next or slide.elements):
            key_points = body_sentences[:1]  # otherwise the section could be only a heading
        if slide.kind == "figure" or not (key_points or introduces_next):
            slide.notes.append(html)  # a paragraph after a figure describes that figure
        if key_points or introduces_next:
            self.pending_notes.append(html)
        for key_point in key_points:
            height = estimate_text_height(key_point)
            self._add_element(render_macro("paragraph", key_point, "key-point"), height)
        if introduces_next:
            self.pending_introductions.append(render_macro("paragraph", sentences[-1]))
            if key_points:
                self.pending_notes.append(html)

    def _add_list(self, block: Tag) -> None:
        items = [str(item) for item in block.find_all("li", recursive=False)]
        self._avoid_split(sum(map(estimate_text_height, items)))
        for number, item in enumerate(items, start=int(str(block.get("start", "1")))):
            html = render_macro("single_item_list", item, block.name == "ol", number)
            self._add_element(html, estimate_text_height(item))

    def _add_table(self, block: Tag) -> None:
        """Split a long table over several slides, repeating its header row."""
        header_row, *rows = map(str, block.select("tr"))
        chunks = [header_row]
        available_height = SLIDE_HEIGHT - self._estimate_pending_height()
        for row in rows:
            if estimate_table_height(chunks[-1] + row) > available_height:
                chunks.append(header_row)
            chunks[-1] += row
        for chunk in chunks:
            self._add_element(render_macro("table", chunk), estimate_table_height(chunk))

    def _add_code(self, block: Tag) -> None:
        """Show code that matches `_KEY_CODE_PATTERN` or is introduced; put the rest in notes."""
        code = block.select("pre")[0]
        outputs = [
            output
            for output in block.select(".output")
            if len(output.select("tr")) <= _MAX_TABLE_ROW_COUNT
        ]
        is_introduced = self.has_pending_prediction or self.pending_introductions
        if not (is_introduced or _KEY_CODE_PATTERN.search(code.text)):
            note = render_macro("code_note", "".join(map(str, [code, *outputs])))
            self.slides[-1].notes.append(note)
            return
        heights_and_html = [(estimate_code_height(code.text), render_macro("code", str(code)))]
        for output in outputs:
            html = str(output)
            if self.has_pending_prediction:  # the output is the answer: show it on a key press
                html = render_macro("container", html, "fragment")
            height = estimate_table_height(html) or estimate_code_height(output.text)
            heights_and_html.append((height, html))
        self._avoid_split(sum(height for height, _ in heights_and_html))
        for height, html in heights_and_html:
            self._add_element(html, height)
        self.has_pending_prediction = False

    def _add_figure(self, block: Tag) -> None:
        """Give a figure a separate slide. A pending prediction also gets its static image."""
        image = block.select("img")[0]
        if self.has_pending_prediction and self.slides[-1].remaining_height > SLIDE_HEIGHT / 3:
            self.slides[-1].elements.append(render_macro("container", str(image), "preview"))
        slide = self._start_slide("figure")
        slide.elements.append(str(block))
        slide.notes += self.pending_notes
        self.pending_introductions, self.pending_notes = [], []
        self.has_pending_prediction = False

    def _add_answer(self, block: Tag) -> None:
        """Show an answer on a key press, and end the slide so that the next question starts one."""
        for html in map(str, block.find_all(recursive=False)[1:]):
            self.pending_notes.append(html)
            fragment = render_macro("container", html, "fragment answer")
            self._add_element(fragment, estimate_text_height(html))
        self.slides[-1].remaining_height = 0

    def _avoid_split(self, height: float) -> None:
        """End the current slide if `height` exceeds its remaining height but fits a new slide."""
        height += self._estimate_pending_height()
        slide = self.slides[-1]
        if slide.remaining_height < height <= SLIDE_HEIGHT and not self.has_pending_prediction:
            slide.remaining_height = 0

    def _estimate_pending_height(self) -> float:
        return sum(map(estimate_text_height, self.pending_introductions))


def _get_block_type(block: Tag | None) -> str | None:
    """Return the first CSS class of a `div`, and otherwise the tag name."""
    if block is None:
        return None
    classes = block.get_attribute_list("class") if block.name == "div" else []
    return classes[0] if classes else block.name


def _is_question(paragraph: Tag) -> bool:
    """Check that a `details` element follows in the same cell, before any numbered question."""
    for sibling in paragraph.find_next_siblings():
        if sibling.name == "details":
            return True
        if sibling.name == "p" and re.match(r"<strong>\d+\.<", sibling.decode_contents()):
            return False
    return False


def _select_key_points(sentences: list[str]) -> list[str]:
    """Return the sentences with bold text. "This is **X**" also gets the preceding sentence."""
    key_points = []
    for previous, sentence in zip(["", *sentences], sentences, strict=False):
        prefix, strong_tag, _ = sentence.partition("<strong>")
        if strong_tag:
            needs_context = 0 < count_characters(prefix) <= 12 and strong_tag not in previous
            key_points.append(f"{previous} {sentence}".strip() if needs_context else sentence)
    return key_points
