"""A post as a title, tags, numbered lines and sentences, from its Markdown, its HTML or its page's text."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from golfbench.errors import GolfError
from golfbench.importers.markup import html_as_markdown, markdown_blocks
from golfbench.importers.post.cutting import words_in
from golfbench.importers.post.lines import PostLine, Role, role_of
from golfbench.importers.post.page_text import page_lines
from golfbench.importers.post.site_markup import as_commonmark, plain

LONGEST = 200_000  # characters; the site allows 65,536
MOST_LINES, LONGEST_LINE = 5_000, 10_000
LONGEST_SENTENCE = 400  # a longer one is searched in pieces, which keeps the time linear
PAGE_START = re.compile(r"\s*+(<\?xml|<!doctype|<html|<head|<body|<!--[^>]*+>\s*+<html)", re.I)
POST_BODY = re.compile(r'class="[^"]{0,200}(js-post-body|post-text)', re.I)
FRAGMENT = re.compile(r"\s*+(<div[^>]*+>\s*+)*+(<h\d[^>]*+>.{0,500}?</h\d>\s*+)?<p[ >]", re.I | re.S)
BLOCK_ENDS = ("fence", "code_block", "table_close", "heading_close", "paragraph_close")
TAGS_LINE = re.compile(r"^[*_ ]{0,6}tag(?:s|ged)?[*_ ]{0,6}:(.*)$", re.I | re.M)
QUESTION = r"https?://codegolf\.stackexchange\.com/(?:q|questions)/\d+[\w/-]*+"
#: Marks that a browser does not copy. Pictures have lines that start with `#`, so a heading needs a word.
MARKUP = re.compile(
    r"(?m)^ {0,3}```++[\w+# -]*+\n\s*+\S|^~~~[a-z]*+\n(?=.*[A-Za-z0-9].*\n(.*+\n){0,200}?~~~$)"
    r"|^<pre\b(?![^>]*+></pre>)|\[tag:"
    r"|\]\(https?://|\\\$[^$\n]{1,200}\\\$|^\*\*[A-Z][a-z]"
    r"|^<!-- (?:-->|language|begin snippet)|^ *+\[\d++\]: https?://|^>! "
    r"|^#{2,4} ?[A-Z][a-z]{2}|\A\s*+# ?\w|^# ?(Test|Example|Challenge|Task|Rules).{0,30}$"
    r"|^\|(?: ?:?-++:? ?\|){2,}$(?!\n\|? *+$)|^[A-Z][\w ]{2,30}\n[-=]{3,}\n\n {4}"
)
#: Many posts show how to write the heading of an answer.
TEMPLATE = re.compile(r"(?m)^#++ .{0,200}\bbytes\W*$")
#: Where a paste has left one. Between letters or quotes it may be meant.
INVISIBLE = "[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]"
STRAY = re.compile(rf"(?<![^\s\d\[\](),>-]){INVISIBLE}++|(?<!{INVISIBLE}){INVISIBLE}++(?![^\s\d\[\](),])")


class Sentence(NamedTuple):
    line: int
    text: str  # in lower case, and without the marks of inline code
    written: str


class Document:
    def __init__(self, markdown: str, source: str = "") -> None:
        self.markdown = markdown
        self.has_markup = bool(MARKUP.search(TEMPLATE.sub("", markdown)))
        visible = re.sub("[\u2000-\u200a\u202f]", " ", STRAY.sub("", markdown))
        if self.has_markup:
            visible = as_commonmark(visible)
        marked_up = [*_marked_up_lines(visible)]  # in any case, since it refuses what is nested too deeply
        self.lines = marked_up if self.has_markup else page_lines(visible)
        self.title = self._title()
        own_link = re.search(
            rf"(?im)^\W{{0,6}}(?:source|link|url|from)?\W{{0,6}}({QUESTION})\W{{0,6}}$", markdown
        )
        self.source = source
        if own_link and not source:
            self.source = own_link[1]
        tags_line = "".join(TAGS_LINE.findall(markdown)[:1]).replace("tag:", "")
        tags = re.findall(r"[a-z][\w.+#-]*", tags_line) + re.findall(r"\[tag:([\w.+#-]++)\]", markdown)
        self.tags = [*dict.fromkeys(tags)]

    def _title(self) -> str:
        """A question's title is no part of its Markdown, so a first heading may be only a section's."""
        first = next((line for line in self.lines if not line.is_blank), None)
        if not self.has_markup or not first or first.role != Role.TITLE:
            return ""
        if re.fullmatch(r"(?i)(the )?(intro\w*|background|challenge|task|problem|goal)\W*", first.text):
            return ""
        return first.text

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Those outside code blocks."""
        wrapped: list[list[PostLine]] = []
        for line in self.lines:
            if line.block or line.is_blank or (line.is_data and len(words_in(line.text)) < 2):
                continue
            if wrapped and wrapped[-1][-1].number + 1 == line.number and self._goes_on(line):
                wrapped[-1].append(line)
            else:
                wrapped.append([line])
        found = []
        for own in wrapped:
            paragraph = " ".join(word for line in own for word in line.text.split())
            for written in re.split(r"(?<=[.!?])(?<!\.\w\.) ", paragraph):
                for start in range(0, len(written), LONGEST_SENTENCE):
                    piece = written[start : start + LONGEST_SENTENCE]
                    found.append(Sentence(own[0].number, piece.lower().replace("`", ""), piece))
        return found

    def _goes_on(self, line: PostLine) -> bool:
        return self.has_markup and line.text[:1].islower()

    def saying(self, pattern: str, unless: str = "(?!)") -> Iterator[Sentence]:
        wanted, unwanted = re.compile(pattern), re.compile(unless)
        return (one for one in self.sentences if wanted.search(one.text) and not unwanted.search(one.text))

    def says(self, pattern: str, unless: str = "(?!)") -> Sentence | None:
        return next(self.saying(pattern, unless), None)


def read_document(text: str) -> Document:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if "\0" in text:
        raise GolfError("that is not text in UTF-8, so it is no post")
    if not text.strip():
        raise GolfError("the post is empty")
    if re.fullmatch(r"https?://\S+", text.strip()):
        raise GolfError("that is only a link; paste the question itself, or save its page and name the file")
    source = ""
    if PAGE_START.match(text) or POST_BODY.search(text):
        from golfbench.importers.post.saved_page import question_in

        text, source = question_in(text)
    elif FRAGMENT.match(text) and "</p>" in text[:LONGEST].lower() and "```" not in text:
        text = html_as_markdown(text)
    if len(text) > LONGEST:
        raise GolfError(
            f"the post has {len(text):,} characters, and the limit is {LONGEST:,}; is it a single question?"
        )
    if text.count("\n") > MOST_LINES or max(map(len, text.split("\n"))) > LONGEST_LINE:
        raise GolfError(f"the limit for a post is {MOST_LINES:,} lines of up to {LONGEST_LINE:,} characters")
    return Document(text, source)


def _marked_up_lines(markdown: str, offset: int = 0, *, is_inner: bool = False) -> Iterator[PostLine]:
    """A blank line follows each paragraph, block and table."""
    tokens = markdown_blocks(markdown, with_html=not is_inner, with_tables=True)
    table, cells = 0, []
    number = offset
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.map:
            number = token.map[0] + 1 + offset
        if token.type in ("fence", "code_block"):
            yield from _code_lines(token.content, number + (token.type == "fence"), block=number)
        elif token.type == "html_block":
            inner = html_as_markdown(token.content)
            # Its lines are numbered as nearly as the two spellings allow.
            adds_fence = inner.startswith("```") and not re.match(r"\s*+<pre[^>]*+>\n", token.content)
            yield from _marked_up_lines(inner, number - 1 - adds_fence, is_inner=True)
        elif token.type == "table_open":
            table = number
        elif token.type == "table_close":
            table = 0
        elif token.type == "inline" and table:
            cells.append("\n".join(map(plain, re.split(r"<br ?/?>", token.content))))
        elif token.type == "tr_close":
            yield PostLine(number, " | ".join(cells), Role.DATA, table, tuple(cells))
            cells = []
        elif token.type == "inline":
            is_heading = bool(before and before.type == "heading_open")
            for row, text in enumerate(token.content.split("\n"), number):
                yield _prose_line(row, text.strip(), is_heading=is_heading)
        is_tight_item = token.type == "paragraph_close" and token.hidden
        if token.type in BLOCK_ENDS and not is_tight_item:
            yield PostLine(number, "", Role.BLANK)


def _code_lines(code: str, first: int, block: int) -> Iterator[PostLine]:
    for number, text in enumerate(code.removesuffix("\n").split("\n"), first):
        yield PostLine(number, text, Role.DATA if text.strip() else Role.BLANK, block)


def _prose_line(number: int, text: str, *, is_heading: bool) -> PostLine:
    text = re.sub(r"<br ?/?>$", "", text)
    if is_heading or re.fullmatch(r"#++[A-Z].*|(\*\*|__)[^*_`]++\1:?|<(b|strong)>[^<]*+</\2>:?", text):
        return PostLine(number, plain(text.strip("# ")), Role.TITLE)
    return PostLine(number, plain(text), role_of(plain(text)))
