"""The search indexes can be mended only with the tokens that built them, so a new folding needs a new version."""

from hashlib import sha256

from legal.search_text import FOLDING_VERSION, fold
from store.search.tokens import tokens_of

DIGESTS = {3: "59f9aba22fa5f5e9"}
TEXTS = [
    "青色申告の承認の取消し（第百二十七条第一項）",
    "ＮＩＳＡ、nisa、ｶﾞｿﾘﾝ、コンピューター・ヴァイオリン",
    "十万円未満　１０，０００円 100分の5 ①Ⅱ㎡",
    "失踪ノ宣告、國稅、隠ぺい、寄附金、⼈、𠮷",
    "課法２－１～9-2-9\n「あ」",
    "".join(map(chr, range(0x3000, 0x3100))),
    "".join(map(chr, range(0x4E00, 0xA000))),
    "".join(map(chr, range(0xFF00, 0xFFF0))),
]


def test_the_version_is_raised_when_the_tokens_change():
    """If only the examples changed, replace the digest. If the folding did, raise the version and add one."""
    output = [*(fold(text).encode() for text in TEXTS), *tokens_of(TEXTS)]
    assert sha256(b"\n".join(output)).hexdigest()[:16] == DIGESTS[FOLDING_VERSION]
