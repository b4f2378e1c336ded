from collections.abc import Iterable
from itertools import cycle

from django import template
from django.contrib.admin.views.main import ChangeList
from django.utils.html import format_html, format_html_join

register = template.Library()


@register.filter
def pages(changes: ChangeList) -> Iterable[int | str]:
    return changes.paginator.get_elided_page_range(changes.page_num, on_each_side=2, on_ends=1)


@register.filter
def with_code(text: str) -> str:
    """Text that is also printed in a terminal, where commands stand between backticks."""
    pieces = zip(cycle(("{}", "<code>{}</code>")), text.split("`"))
    return format_html_join("", "{}", ((format_html(form, piece),) for form, piece in pieces))
