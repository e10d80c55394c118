"""Compression of stored text.

The dictionary is part of the store format: a changed byte makes every existing store unreadable.
"""

import threading

import zstandard

from store.reader import State, StoreUnavailable

# Most provisions are shorter than their markup, so priming zstd with it saves more than any level would.
_DICTIONARY = zstandard.ZstdCompressionDict(
    "".join(
        [
            "内閣総理大臣主務大臣都道府県知事市町村長厚生労働大臣国土交通大臣農林水産大臣経済産業大臣地方公共団体",
            "独立行政法人その他これらに類するもの正当な理由がなく違反した者は、以下の罰金に処する。",
            "次に掲げる事項を記載した申請書を提出しなければならない。必要があると認めるときは、することができる。",
            "次の各号のいずれかに該当する場合には、次の各号に掲げる区分に応じ、当該各号に定めるものとする。",
            "この場合において、とあるのは、と読み替えるものとする。の規定を準用する場合を含む。）の規定にかかわらず、",
            "（以下この条において同じ。）（以下「という。）に規定するをいう。を除く。）に限る。）ただし、この限りでない。",
            "省令で定めるところにより、政令で定める。の一部を改正する法律の施行の日（以下「施行日」という。）から施行する。",
            "（罰則に関する経過措置）この法律の施行前にした行為に対する罰則の適用については、なお従前の例による。",
            "（政令への委任）この附則に定めるもののほか、この法律の施行に関し必要な経過措置は、による改正後の",
            "この法律は、公布の日から起算して一年を超えない範囲内において政令で定める日から施行する。",
            "この政令は、平成二十年四月一日から施行する。この省令は、公布の日から施行する。",
            '<AppdxTable Num="1"><AppdxTableTitle WritingMode="vertical">別表第一</AppdxTableTitle>',
            '<RelatedArticleNum>（第二条関係）</RelatedArticleNum><TableStruct><Table WritingMode="vertical">',
            '<TableRow><TableColumn BorderBottom="solid" BorderLeft="solid" BorderRight="solid" BorderTop="none">',
            '<Sentence WritingMode="vertical"/></TableColumn></TableRow></Table></TableStruct></AppdxTable>',
            '<AppdxStyle><AppdxStyleTitle WritingMode="vertical">様式第一</AppdxStyleTitle><StyleStruct><Style>',
            '<FigStruct><Fig src="./pict/.pdf"/></FigStruct></Style></StyleStruct></AppdxStyle>',
            '<SupplProvision><Paragraph Num="1"><ParagraphCaption>（施行期日）</ParagraphCaption>',
            "<ParagraphNum>１</ParagraphNum></Paragraph></SupplProvision>",
            '<Article Delete="false" Hide="false" Num="1"><ArticleCaption>（施行期日）</ArticleCaption>',
            '<ArticleTitle>第一条</ArticleTitle><Paragraph Hide="false" Num="1" OldStyle="false"><ParagraphNum/>',
            '<ParagraphSentence><Sentence Function="main" Num="1" WritingMode="vertical">第一項</Sentence>',
            '<Sentence Function="proviso" Num="2" WritingMode="vertical">ただし、</Sentence></ParagraphSentence>',
            '<Item Delete="false" Hide="false" Num="1"><ItemTitle>一</ItemTitle><ItemSentence><Column Num="1">',
            '<Sentence WritingMode="vertical">前項</Sentence></Column><Column Num="2"></Column></ItemSentence>',
            '<Subitem1 Num="1"><Subitem1Title>イ</Subitem1Title><Subitem1Sentence></Subitem1Sentence></Subitem1>',
            '</Item><Item Num="2"><ItemTitle>二</ItemTitle><ItemSentence><Sentence Num="1" WritingMode="vertical">',
            '</Sentence></ItemSentence></Item></Paragraph><Paragraph Num="2"><ParagraphNum>２</ParagraphNum>',
            '<ParagraphSentence><Sentence WritingMode="vertical">。</Sentence></ParagraphSentence></Paragraph>',
            "</Article>",
        ]
    ).encode(),
    dict_type=zstandard.DICT_TYPE_RAWCONTENT,
)


class _Contexts(threading.local):
    """zstd contexts are costly to make and cannot be shared between threads."""

    def __init__(self) -> None:
        # The checksum makes a damaged page an error, where it would otherwise be wrong words.
        self.compressor = zstandard.ZstdCompressor(level=3, dict_data=_DICTIONARY, write_checksum=True)
        self.tight = zstandard.ZstdCompressor(level=15, dict_data=_DICTIONARY, write_checksum=True)
        self.decompressor = zstandard.ZstdDecompressor(dict_data=_DICTIONARY)


_contexts = _Contexts()


def compress(data: bytes) -> bytes:
    return _contexts.compressor.compress(data)


def compress_tightly(data: bytes) -> bytes:
    """A fifth smaller for long prose, and too slow for an import of laws."""
    return _contexts.tight.compress(data)


def decompress(stored: bytes) -> bytes:
    try:
        return _contexts.decompressor.decompress(stored)
    except zstandard.ZstdError as error:
        raise StoreUnavailable(State.UNOPENABLE, f"stored text is damaged: {error}") from error
