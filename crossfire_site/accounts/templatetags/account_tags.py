import re

from django import template
from django.utils.html import format_html, format_html_join

from ..owners import owner_cookie
from ..sittings import SITTING, sitting_of

FITS_A_PHONE = 30

register = template.Library()
register.simple_tag(owner_cookie)


@register.filter
def wrappable(address: str) -> str:
    """A long email address wraps between its parts, and not in the middle of one."""
    if len(address) <= FITS_A_PHONE:
        return address
    return format_html_join("", "<wbr>{}", zip(re.split(r"(?=[@.])", address)))


@register.simple_tag(takes_context=True)
def sitting(context: template.Context) -> str:
    return sitting_of(context["request"])


@register.simple_tag(takes_context=True)
def sitting_field(context: template.Context) -> str:
    """With it, a form is refused once someone else has the device. Scripts send it too."""
    if "request" not in context:  # a page that is kept for anyone
        return ""
    return format_html('<input type="hidden" name="{}" value="{}">', SITTING, sitting(context))
