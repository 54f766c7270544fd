from .models import Topic


def version_of(topic: str) -> int:
    return Topic.objects.filter(name=topic).values_list("version", flat=True).first() or 0
