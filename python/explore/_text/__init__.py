"""Pipelines that begin with a vectorizer. Python finds and shows the words, and the library searches."""

from .reading import takes_text
from .subject import TextSubject, refusal

__all__ = ["TextSubject", "refusal", "takes_text"]
