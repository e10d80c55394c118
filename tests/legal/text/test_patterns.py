import pickle
import re
import subprocess
import sys

import pytest

from legal.text.patterns import AMOUNT, IROHA, compile_steps, compiled

PATTERNS = [
    ("[一-鿿々]+の[一-鿿々][^一-鿿々]", 0),
    ("[a-zＡ-Ｚ一-鿿]x[a-zＡ-Ｚ一-鿿]", 0),
    ("[a-zＡ-Ｚ一-鿿]x[a-zＡ-Ｚ一-鿿]", re.IGNORECASE),
    (r"[\d\s𠀀-𪛟ぁ-ゖ]x[\d\s𠀀-𪛟ぁ-ゖ]", re.ASCII),
    (rb"[a-cx-z0]+[^a-cx-z0]", 0),
    (AMOUNT + IROHA, 0),
]


def test_remembered_character_classes_compile_to_what_plain_python_does(capsys):
    script = "import pickle, re, sys\nfor p, f in pickle.load(sys.stdin.buffer): re.compile(p, f | re.DEBUG)"
    command = [sys.executable, "-I", "-Xutf8", "-c", script]
    plain = subprocess.run(command, input=pickle.dumps(PATTERNS), capture_output=True, check=True)
    for pattern, flags in PATTERNS:
        re.compile(pattern, flags | re.DEBUG)  # which prints the code
    assert capsys.readouterr().out.splitlines() == plain.stdout.decode().splitlines()


def test_a_pattern_compiled_ahead_is_not_compiled_again(monkeypatch):
    pattern = compiled("[一-鿿]+ahead")
    compile_steps()[-1]()
    with monkeypatch.context() as patch:
        patch.setattr(re, "compile", lambda *_: pytest.fail("compiled again"))
        assert pattern.fullmatch("法人ahead")
