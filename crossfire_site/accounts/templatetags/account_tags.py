import re

from django import template
from django.utils.html import format_html_join

FITS_A_PHONE = 30

register = template.Library()


@register.filter
def wrappable(address: str) -> str:
    """A long email address wraps between its parts, and not in the middle of one."""
    if len(address) <= FITS_A_PHONE:
        return address
    return format_html_join("", "<wbr>{}", zip(re.split(r"(?=[@.])", address)))
