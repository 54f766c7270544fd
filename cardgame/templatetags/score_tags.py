import re

from django.template import Library
from django.utils.html import escape
from django.utils.safestring import SafeString

register = Library()

SCORE = re.compile(r"\d+\N{EN DASH}\d+")


@register.filter
def whole_scores(text: str) -> SafeString:
    """A line would otherwise break after the dash in a score."""
    return SafeString(SCORE.sub(r'<span class="unbroken">\g<0></span>', escape(text)))
