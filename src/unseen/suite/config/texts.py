"""A text as a sequence of numbered words."""

import re

import numpy as np

from unseen.arrays import Integers
from unseen.io.source import encoding_of, opened, text_blocks
from unseen.io.words import words as plain_words

WORD = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)*")
NOT_SPEECH = re.compile(r"^#.*|\*\*.*?\*\*|_[^_]*_", re.MULTILINE)


def numbered_words(file: str, style: str = "plain") -> Integers:
    """`style` is "plain", for every word, or "play", for a Markdown play's speech."""
    with opened(file) as source:
        text = "".join(text_blocks(source, encoding_of(source)))
    numbers: dict[str, int] = {}
    found = spoken_words(text) if style == "play" else plain_words(text).to_pylist()
    if not found:
        raise ValueError(f"{file} has no words")
    return np.array([numbers.setdefault(word, len(numbers)) for word in found])


def spoken_words(play: str) -> list[str]:
    """Without headings, **speakers**, _stage directions_ and proper nouns.

    A proper noun never occurs in lower case, and is capitalised at least once in mid-sentence.

    >>> spoken_words("**GHOST**\\nMark me, Hamlet. _Exit_ I will.")
    ['mark', 'me', 'i', 'will']
    """
    spoken, capitalised = [], set()
    for line in NOT_SPEECH.sub("", play).splitlines():
        end = 0
        for match in WORD.finditer(line):
            word, before = match[0], line[end : match.start()]
            if word[0].isupper() and end and not re.search("[.!?]", before):
                capitalised.add(word.lower())
            spoken.append(word)
            end = match.end()
    proper = {word for word in capitalised - set(spoken) if word.split("'")[0] != "i"}
    return [word for word in map(str.lower, spoken) if word not in proper]
