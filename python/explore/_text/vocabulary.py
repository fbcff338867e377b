"""A fitted vectorizer as plain values: a text's words, their places, and the features that they make."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from .._errors import Error


class Token(NamedTuple):
    """One occurrence of a word, as the vectorizer spells it, and its place in the text as given."""

    word: str
    start: int
    end: int


@dataclass(frozen=True)
class Vocabulary:
    """`terms` and `weights` have an entry for each feature. The rest are the vectorizer's options."""

    terms: list[str]
    weights: list[float]
    counting: str
    norm: str
    lowercase: bool
    strip_accents: str | None
    token_pattern: str
    stop_words: frozenset[str]
    ngram_range: tuple[int, int]

    def tokens(self, text: str) -> list[Token]:
        """Without stop words, which are gone before phrases are formed."""
        plain = self._plain(text)
        # Where each character of the plain text comes from. One may become several, or none.
        sources = [place for place, letter in enumerate(text) for _ in self._plain(letter)]
        sources.append(len(text))
        pattern = re.compile(self.token_pattern)
        tokens = []
        for match in pattern.finditer(plain):
            start, end = match.span(pattern.groups)
            if start == end:
                raise Error("the vectorizer's token_pattern matches an empty word. Use one that cannot.")
            word = plain[start:end]
            if word not in self.stop_words:
                last = sources[end - 1] + 1
                while last < sources[end] and unicodedata.combining(text[last]):
                    last += 1
                tokens.append(Token(word, sources[start], last))
        return tokens

    def counted(self, tokens: list[Token]) -> tuple[list[str], dict[str, Any]]:
        """The words that matter, and the text as the library takes it."""
        sequence = [token.word for token in tokens]
        if self.ngram_range[1] == 1:  # Among phrases, even an unknown word keeps its neighbours apart.
            sequence = [word for word in sequence if word in self._phrases_from]
        elif spaced := [word for word in sequence if " " in word]:
            raise Error(
                f"the word {spaced[0]!r} holds a space, and so cannot be told from an n-gram. Use a "
                "token_pattern without spaces, or no n-grams."
            )
        numbers = {word: number for number, word in enumerate(dict.fromkeys(sequence))}
        terms = [
            ([numbers[word] for word in phrase], feature, self.weights[feature])
            for first in numbers
            for phrase, feature in self._phrases_from.get(first, [])
            if all(word in numbers for word in phrase)
        ]
        return list(numbers), {
            "words": len(numbers),
            "tokens": [numbers[word] for word in sequence],
            "terms": terms,
            "counting": self.counting,
            "norm": self.norm,
        }

    def shortened(self, text: str, tokens: list[Token], removed: Collection[str]) -> str:
        """The text without these words. Its other words are read as before, which is checked."""
        kept = [token.word for token in tokens if token.word not in removed]
        cuts = [token for token in tokens if token.word in removed]
        for attempt in ways_to_cut(text, cuts, kept):
            if [token.word for token in self.tokens(attempt)] == kept:
                return attempt
        raise Error(
            f"removing {sorted(removed)} alters how the token_pattern reads the other words. Use a pattern "
            "under which a space parts two words."
        )

    @cached_property
    def _phrases_from(self) -> dict[str, list[tuple[list[str], int]]]:
        """By its first word, each term's words and feature."""
        shortest, longest = self.ngram_range
        phrases: dict[str, list[tuple[list[str], int]]] = {}
        for feature, term in enumerate(self.terms):
            words = [term] if longest == 1 else term.split(" ")
            if shortest <= len(words) <= longest:
                phrases.setdefault(words[0], []).append((words, feature))
        return phrases

    def _plain(self, text: str) -> str:
        if self.lowercase:
            text = text.lower()
        if self.strip_accents is None or text.isascii():
            return text
        parts = unicodedata.normalize("NFKD", text)
        if self.strip_accents == "ascii":
            return "".join(part for part in parts if part.isascii())
        return "".join(part for part in parts if not unicodedata.combining(part))


def between(text: str, cuts: list[Token]) -> list[str]:
    """What lies before, between and after the tokens."""
    starts = [0, *(cut.end for cut in cuts)]
    ends = [*(cut.start for cut in cuts), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def ways_to_cut(text: str, cuts: list[Token], kept: list[str]) -> Iterator[str]:
    """From the tidiest to the one that is least likely to join two words."""
    pieces = between(text, cuts)
    tidy = pieces[0]
    for piece in pieces[1:]:
        if not tidy:
            tidy = piece.removeprefix(" ")
        elif piece[:1].isalnum():
            tidy += piece
        else:
            tidy = tidy.removesuffix(" ") + piece
    yield tidy
    yield " ".join(pieces)
    yield " ".join(kept)
