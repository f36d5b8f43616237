"""Formats that hold no table of counts. Counting their lines would give a meaningless number."""

import re

from unseen.io.delimited.splitting import Lines
from unseen.io.hints import Ambiguous, Hints
from unseen.io.source import Source, Text

EXPORT = "export its counts or labels as CSV or Parquet"
STRAY_NULS = 0.02  # of the bytes; in UTF-16 of Latin letters, half are NUL
BINARY = {
    rb"PK\x03\x04": "a zip archive; unpack it",
    rb".{257}ustar[\x00 ]": "a tar archive; unpack it",
    rb"7z\xbc\xaf|Rar!\x1a": "a 7z or RAR archive; unpack it",
    rb"SQLite format 3\x00": f"an SQLite database; {EXPORT}",
    rb".{8}DUCK.\x00": f"a DuckDB database; {EXPORT}",
    rb"PGDMP[\x00-\x08]": f"a PostgreSQL dump; {EXPORT}",
    rb"(RD[XA]\d\n)?X\n\x00\x00": f"an R data file; {EXPORT}",
    rb"ARROW1\x00|FEA1\x00": f"an Arrow or Feather file; {EXPORT}",
    rb"Obj\x01|ORC[\x00-\x09]": f"an Avro or ORC file; {EXPORT}",
    rb"\x93NUMPY|\x80[\x04\x05]\x95": f"a NumPy or pickle file; {EXPORT}",
    rb"BAM\x01|CRAM[\x01-\x04]": "aligned reads; give the metrics of Picard's MarkDuplicates",
    rb"%PDF-|\{\\rtf": "a PDF or RTF document; save it as plain text",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image",
}
JSON = re.compile(r'\s*(\{\s*"(?:[^"\\\n]|\\.)*"\s*:|\[\s*([\[{]|("[^"\n]*"|\d+)\s*,))')
TEXT = {
    r"\s*<(\?xml|!DOCTYPE|html|table)\b": f"XML or HTML; {EXPORT}",
    r">.*\n[A-Z*-]{10,}\n": "FASTA; count its sequences or k-mers first",
    r"@.*\n[A-Z.]+\n\+.*\n": "FASTQ; count its reads or k-mers first",
    r"@(HD|SQ)\t|##fileformat=VCF": f"SAM or VCF; {EXPORT}",
    r"\s*(shape: .*\n)?┌─": f"a table as DuckDB or Polars prints it, which may omit rows; {EXPORT}",
    r"(#.*\n)*#?clade_name\t.*relative_abundance|#SampleID\tMetaphlan": (
        "a MetaPhlAn profile, which holds percentages; raw counts of reads are needed"
    ),
    r"([CU]\t\S+\t(\d+|.*\(taxid \d+\))(\t.*)?\n){3}": (
        "Kraken's or Kaiju's list of reads, at mixed ranks; give Kraken's report or kaiju2table's"
    ),
    r"name\ttaxID\ttaxRank\t": "a Centrifuge report, at mixed ranks; use centrifuge-kreport",
    r"taxlevel\s+rankID\s": "a mothur summary of nested ranks; give the shared file",
    r"label\tnum(Otu|ASV)s\t|(unique|0\.\d+)\t\d+\t(\S+\t){3,}\S*[_a-z]\S*,": (
        "a mothur list file; turn it into a shared file with make.shared"
    ),
    r"%%MatrixMarket": "a Matrix Market file; pass scipy.io.mmread(path) to unseen.summarize",
    r"--\n-- PostgreSQL database dump|-- MySQL dump|PRAGMA foreign_keys": f"an SQL dump; {EXPORT}",
}


def binary_format(source: Source) -> str | None:
    found = (name for start, name in BINARY.items() if re.match(start, source.start, re.DOTALL))
    return next(found, None)


def refuse_binary(source: Source, hints: Hints) -> None:
    raise ValueError(f"it is {binary_format(source)}")


def holds_nul(source: Source) -> bool:
    """Text has no NUL bytes, except in UTF-16. A few strays do not make it something else."""
    is_marked = source.start.startswith((b"\xff\xfe", b"\xfe\xff"))
    return not is_marked and source.start.count(0) > STRAY_NULS * len(source.start)


def refuse_nul(source: Source, hints: Hints) -> None:
    if hints.encoding:
        return
    even, odd = source.start[::2].count(0), source.start[1::2].count(0)
    if min(even, odd) > STRAY_NULS * len(source.start):
        raise ValueError(f"it is not text, nor in a known format; {EXPORT}, or give --encoding")
    name = "utf-16-le" if odd > even else "utf-16-be"
    raise Ambiguous(
        "it looks like UTF-16 with no byte-order mark", {f"text in {name}": {"encoding": name}}
    )


def is_json(text: Text) -> bool:
    return bool(JSON.match(text.start))


def refuse_json(text: Text, hints: Hints) -> None:
    if not hints.overrules_json:
        raise ValueError(
            "it is JSON, and neither a BIOM table nor one record a line; save it as CSV"
        )


def text_format(lines: Lines) -> str | None:
    found = (name for start, name in TEXT.items() if re.match(start, lines.head, re.IGNORECASE))
    return next(found, None)


def refuse_text(lines: Lines, hints: Hints) -> None:
    raise ValueError(f"it is {text_format(lines)}")
