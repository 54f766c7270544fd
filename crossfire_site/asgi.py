import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crossfire_site.settings")
django_application = get_asgi_application()


from .hosting.handler import ThreadedHandler  # noqa: E402
from .live.streams import Streams  # noqa: E402  (needs the models loaded)

application = Streams(ThreadedHandler(static_files=django_application))
