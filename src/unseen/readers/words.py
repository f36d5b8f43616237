"""Running text as words."""

import unicodedata

import regex

# Scripts that are written without spaces have no words that a rule can find, so there each
# character is a word.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{UNSPACED}]]"
WORD = regex.compile(rf"{LETTER}+(?:'{LETTER}+)*|[{UNSPACED}]\p{{M}}*", regex.V1)
BOUNDARIES = "\n 。"
SPACED_WORD = regex.compile(r"(?:^| )\p{L}")
STOP = regex.compile(rf"[。、，！？]|[{UNSPACED}]{{30}}")  # more than a name holds
SENTENCE_END = regex.compile(r"""[\p{Ll}\p{Lo}\p{M}]{3}[.?!।؟]["”’']?\s|[。！？]""")
LONGEST_SENTENCE = 400  # characters, on average


def words(text: str) -> list[str]:
    """Runs of letters and digits, with any inner apostrophes, in one letter case.

    >>> words("Don’t stop. DON'T! हिन्दी 你好")
    ["don't", 'stop', "don't", 'हिन्दी', '你', '好']
    """
    return WORD.findall(unicodedata.normalize("NFC", text.replace("’", "'").casefold()))


def is_wordy(lines: list[str]) -> bool:
    """Whether most of the text is in lines of several words, which hardly repeat."""
    lines = [line[:5000] for line in lines if line.strip()]
    wordy = {line for line in lines if len(SPACED_WORD.findall(line)) >= 4 or STOP.search(line)}
    return 2 * sum(map(len, wordy)) > sum(map(len, lines))


def has_sentences(text: str) -> bool:
    """At least as many as the longest-winded prose has."""
    return LONGEST_SENTENCE * len(SENTENCE_END.findall(text)) > len(text)
