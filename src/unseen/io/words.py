"""Running text as words."""

import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from unseen.io import arrow

# Scripts that are written without spaces have no words that a rule can find, so there each
# character is a word.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{UNSPACED}]]"
WORD = rf"{LETTER}+(?:'{LETTER}+)*|[{UNSPACED}]\p{{M}}*"
WORD_OR_LINE_END = regex.compile(rf"{WORD}|\n", regex.V1)
# For `bytes.translate`: each ASCII character that no word can hold becomes a space.
SPACED_OUT = bytes(b if b > 127 or chr(b).isalnum() or chr(b) == "'" else 32 for b in range(256))
BOUNDARIES = "\n 。"
SPACED_WORD = regex.compile(r"(?:^| )\p{L}")
STOP = regex.compile(rf"[。、，！？]|[{UNSPACED}]{{30}}")  # punctuation, or too long for a name
SENTENCE_END = regex.compile(r"""[\p{Ll}\p{Lo}\p{M}]{3}[.?!।؟]["”’']?\s|[。！？]""")
LONGEST_SENTENCE = 400  # characters, on average. Even long-winded prose stays below this.


def words(text: str) -> pa.Array:
    """Runs of letters and digits, with any inner apostrophes, in one letter case.

    >>> words("Don’t stop. DON'T! हिन्दी 你好").to_pylist()
    ["don't", 'stop', "don't", 'हिन्दी', '你', '好']
    """
    folded = unicodedata.normalize("NFC", text.replace("’", "'").casefold())
    # `WORD` is slow, so it sees only the distinct pieces that are not plainly one word already.
    pieces = _pieces(arrow.of_bytes([folded.encode(errors="replace").translate(SPACED_OUT)]))
    is_odd = pc.invert(pc.ascii_is_alnum(pieces))
    odd, places = arrow.encode(pieces.filter(is_odd))
    if not len(odd):
        return pieces
    spaced = " ".join(WORD_OR_LINE_END.findall("\n".join(odd.to_pylist()))).split("\n")
    mended = arrow.strings(spaced).take(arrow.integers(places))
    return _pieces(pc.replace_with_mask(pieces, is_odd, mended))


def _pieces(texts: pa.Array) -> pa.Array:
    pieces = pc.ascii_split_whitespace(texts).values
    return arrow.taken(pieces, np.flatnonzero(~arrow.blank(pieces)))


def is_wordy(lines: list[str]) -> bool:
    """Whether most of the text is in lines of several words, which hardly repeat."""
    lines = [line[:5000] for line in lines if line.strip()]
    wordy = {line for line in lines if len(SPACED_WORD.findall(line)) >= 4 or STOP.search(line)}
    return 2 * sum(map(len, wordy)) > sum(map(len, lines))


def has_sentences(text: str) -> bool:
    """Whether sentences end in the text as often as they do in prose."""
    return LONGEST_SENTENCE * len(SENTENCE_END.findall(text)) > len(text)
