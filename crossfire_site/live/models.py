from django.db import models


class Topic(models.Model):
    """Something that pages can watch, and how many times it has changed."""

    name = models.CharField(max_length=64, primary_key=True)
    version = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.name
