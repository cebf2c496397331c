import base64
import hashlib
from pathlib import Path

import pytest

from ctxlint import _tokens
from ctxlint._cache import Cache
from ctxlint._errors import CtxlintError
from ctxlint._tokens import Tokenizer, claude, o200k

PAGES = [page.read_text("utf-8") for page in sorted((Path(__file__).parents[2] / "rules").glob("*.md"))]


def test_the_vocabulary_is_tiktokens_own():
    published = b"".join(
        b"%s %d\n" % (base64.b64encode(token), rank) for rank, token in enumerate(o200k.vocabulary())
    )
    assert (
        hashlib.sha256(published).hexdigest()
        == "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d"
    )


def test_a_damaged_vocabulary_is_refused(tmp_path, monkeypatch):
    (tmp_path / "vocabulary").write_bytes(b"a")
    monkeypatch.setattr(o200k, "_VOCABULARY", str(tmp_path / "vocabulary"))
    with pytest.raises(CtxlintError, match="damaged"):
        o200k.vocabulary()


def test_counting_in_chunks_is_exact(monkeypatch):
    text = "".join(PAGES)
    monkeypatch.setattr(_tokens, "_CHUNK", 4_000)
    assert Tokenizer("", Cache()).count(text) == o200k.count(text)


def test_text_that_would_stop_tiktoken():
    assert Tokenizer("", Cache()).count(" " * 1_000_000 + "<|endoftext|>\udcff") > 1_000


@pytest.mark.parametrize("model", ["claude-opus-4-5", "claude-opus-4-7"])
def test_counting_by_word_agrees_with_ctok(model):
    ctok = pytest.importorskip("ctok")
    vocabulary = claude.generation_of(model).vocabulary
    frame = {"3.0": 7, "4.8": 6}[vocabulary]
    for text in [*PAGES[:4], "設計は src/a.ts を参照。\n\n    don't SHOUT\tCamelCase é\n", "word"]:
        assert claude.count(text, vocabulary) == ctok.token_count(text, vocabulary) - frame
