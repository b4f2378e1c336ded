"""An ad's text as HTML, with its skills marked. Every character of the ad is escaped here."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from html import escape
from itertools import groupby

from django.utils.safestring import SafeString

from seam.addresses import web_url
from seam.messages.document import Document, Link, Mention

TAGS = {"heading": "h3", "paragraph": "p", "item": "li"}


class Spans[SpanT: (Link, Mention)]:
    """Spans in order; of two that overlap, the earlier is kept."""

    def __init__(self, spans: Iterable[SpanT]) -> None:
        self.spans: list[SpanT] = []
        for span in sorted(spans, key=lambda span: (span.start, -span.end)):
            if span.start < span.end and (not self.spans or span.start >= self.spans[-1].end):
                self.spans.append(span)

    def cut(self, start: int, end: int) -> Iterator[tuple[int, int, SpanT | None]]:
        """The pieces of `start:end`, each with the span that covers it."""
        for index in range(bisect_right(self.spans, start, key=lambda span: span.end), len(self.spans)):
            span = self.spans[index]
            if span.start >= end:
                break
            if start < span.start:
                yield start, span.start, None
            yield max(start, span.start), min(end, span.end), span
            start = span.end
        if start < end:
            yield start, end, None


def ad_html(document: Document, mentions: Iterable[Mention], have: Collection[str] = ()) -> SafeString:
    marks = Spans(mentions)
    links = Spans(link for link in document.links if web_url(link.url))

    def marked(start: int, end: int) -> str:
        return "".join(_mark(document.text[a:b], mention, have) for a, b, mention in marks.cut(start, end))

    def linked(start: int, end: int) -> str:
        return "".join(_link(marked(a, b), link) for a, b, link in links.cut(start, end))

    html = []
    for kind, blocks in groupby(document.blocks, key=lambda block: block.kind):
        if tag := TAGS.get(kind):
            run = "\n".join(f"<{tag}>{linked(block.start, block.end)}</{tag}>" for block in blocks)
            html.append(f"<ul>{run}</ul>" if kind == "item" else run)
    return SafeString("\n".join(html))


def _mark(words: str, mention: Mention | None, have: Collection[str]) -> str:
    if mention is None:
        return escape(words)
    need = "required" if mention.required else "preferred"
    classes = f"{need} have" if mention.name in have else need
    return f'<mark class="{classes}" title="{escape(mention.name)}, {need}">{escape(words)}</mark>'


def _link(html: str, link: Link | None) -> str:
    return f'<a href="{escape(link.url)}" rel="nofollow noreferrer ugc">{html}</a>' if link else html
