from django import template

from crossfire_site import __version__
from crossfire_site.core.builds import build

from ..status import status_lines

register = template.Library()
register.simple_tag(build)
register.simple_tag(status_lines)
register.simple_tag(lambda: __version__, name="site_version")
