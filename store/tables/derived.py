"""What is derived from the stored texts, and the state of that work. See store.derivations."""

from sqlalchemy import Boolean, Column, Date, ForeignKey, Index, Integer, Table, Text

from store.tables.base import metadata

derivations = Table(
    "derivations",
    metadata,
    Column("name", Text, primary_key=True),
    Column("version", Integer, nullable=False),
)

pending_derivations = Table(
    "pending_derivations",
    metadata,
    Column("name", Text, primary_key=True),
    Column("subject", Integer, primary_key=True),  # the law or the document that it has yet to read
    sqlite_with_rowid=False,
)

# The days on which each provision is in force, derived from its law's timeline. `until` is exclusive.
provision_spans = Table(
    "provision_spans",
    metadata,
    Column("provision", Integer, ForeignKey("provisions.id"), primary_key=True),
    Column("since", Date, primary_key=True),
    Column("until", Date, nullable=False),
    Column("law", Integer, ForeignKey("laws.id"), nullable=False),
    Column("standing", Integer, nullable=False, server_default="0"),  # legal.search.standing, for ranking
    sqlite_with_rowid=False,
)

statute_references = Table(
    "statute_references",
    metadata,
    # The first five are a legal.citations.targets.Target.
    Column("law", Integer, primary_key=True),  # 0 for an amending act, whose 附則 many laws print
    Column("part", Text, primary_key=True),
    Column("last", Text, primary_key=True),  # the end of a range of 条; otherwise empty
    Column("article", Text, primary_key=True),
    Column("paragraph", Integer, primary_key=True),  # 0 for the whole 条
    Column("source", Integer, ForeignKey("provisions.id"), primary_key=True, index=True),
    # Days as ordinals, `until` exclusive. The same words can point elsewhere in another revision, as 前条 does.
    Column("since", Integer, primary_key=True),
    Column("until", Integer, nullable=False),
    Column("answers", Integer, nullable=False),  # a legal.citations.delegation.Answer
    Column("relation", Integer, nullable=False),  # a legal.tracing.relations.Relation
    # These two are explained on legal.tracing.reference_edges.ReferenceEdge.
    Column("item", Text, nullable=False),
    Column("from_paragraph", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# What each 項 of a 附則 says about when a law's new or old text applies.
transitional_rules = Table(
    "transitional_rules",
    metadata,
    # Of the law that it is about, which need not be the one that prints it.
    Column("title", Text, primary_key=True),
    Column("source", Integer, ForeignKey("provisions.id"), primary_key=True, index=True),
    Column("ordinal", Integer, primary_key=True),  # among the rules of that provision
    Column("since", Integer, primary_key=True),  # as in statute_references
    Column("until", Integer, nullable=False),
    Column("act", Text, nullable=False),  # the amending law's number, as its 附則 is headed
    # These two are explained on store.transitional_rules: `article_key` and `names_in`.
    Column("article", Text, nullable=False),
    Column("named", Text, nullable=False),
    Column("rule", Text, nullable=False),  # a legal.history.transitional.TransitionalRule, as JSON
    Index("ix_transitional_rules_article", "title", "article", "named"),
    sqlite_with_rowid=False,
)

# For lists of what ends when. The days start with legal.history.timeline.HISTORY_STARTS.
last_days = Table(
    "last_days",
    metadata,
    Column("day", Integer, primary_key=True),  # an ordinal
    Column("source", Integer, ForeignKey("provisions.id"), primary_key=True, index=True),
    Column("since", Integer, primary_key=True),  # as in statute_references
    Column("until", Integer, nullable=False),
    Column("governs", Boolean, nullable=False),  # it ends a whole 項
    Column("is_final", Boolean, nullable=False),  # and no 項 of the provision outlasts it
    Column("ends_law", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

# Which provisions define each term. The definitions themselves are read from the few that rank first.
defined_terms = Table(
    "defined_terms",
    metadata,
    Column("term", Text, primary_key=True),  # folded
    Column("source", Integer, ForeignKey("provisions.id"), primary_key=True, index=True),
    Column("since", Integer, primary_key=True),  # as in statute_references
    Column("until", Integer, nullable=False),
    Column("weight", Integer, nullable=False),  # the most that a definition there can weigh, out of 100
    Column("fullness", Integer, nullable=False),  # the same by its form alone, which breaks ties
    sqlite_with_rowid=False,
)

# Whether two texts of an amended provision read the same. See research.history.digests.
wording_digests = Table(
    "wording_digests",
    metadata,
    Column("source", Integer, ForeignKey("provisions.id"), primary_key=True),
    Column("since", Integer, primary_key=True),  # as in statute_references
    Column("until", Integer, nullable=False),
    Column("words", Integer, nullable=False),  # of its words, whatever their markup
    Column(
        "unnumbered", Integer, nullable=False
    ),  # the same, without the numbers of the provisions that they cite
    sqlite_with_rowid=False,
)

# When the stages of the acts that amended a tax law come into force. See research.history.stages.
act_stages = Table(
    "act_stages",
    metadata,
    Column("revision", Integer, ForeignKey("revisions.id"), primary_key=True),  # the law's current text
    Column(
        "stages", Text, nullable=False
    ),  # a legal.history.commencement.ActStages for each recent 附則, as JSON
    Column("since", Integer, nullable=False),  # as in statute_references
    Column("until", Integer, nullable=False),
)

# Where the orders answer the delegations of a 定義 article. One with no answers has one row, with no `provision`.
order_answers = Table(
    "order_answers",
    metadata,
    Column("source", Integer, ForeignKey("provisions.id"), nullable=False, index=True),
    Column("delegation", Text, nullable=False),  # a legal.tracing.delegations.DelegatingWords, as JSON
    # These three are explained on research.tracing.answers.OrderAnswer.
    Column("provision", Integer, ForeignKey("provisions.id")),
    Column("paragraph", Text, nullable=False),
    Column("is_exact", Boolean, nullable=False),
    Column("since", Integer, nullable=False),  # as in statute_references
    Column("until", Integer, nullable=False),
)

# Each law's names as they were when the citations in other laws were last read.
reference_states = Table(
    "reference_states",
    metadata,
    Column("law", Integer, ForeignKey("laws.id"), primary_key=True),
    Column("names", Integer, nullable=False),  # twice their number, plus 1 if it was repealed
)

# By title, so that these hold whether the statutes are crawled before, after or never.
# Clauses and 附則 are here too: see legal.guidance.citations.GuidanceTarget.
guidance_references = Table(
    "guidance_references",
    metadata,
    Column("title", Text, primary_key=True),
    Column("last", Text, primary_key=True),
    Column("article", Text, primary_key=True),
    Column("paragraph", Integer, primary_key=True),
    Column("passage", Integer, ForeignKey("passages.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# The same for the covering text of each 改正通達. It cites the law of its year, so only lists of changes use these.
letter_references = Table(
    "letter_references",
    metadata,
    Column("passage", Integer, ForeignKey("passages.id"), primary_key=True),
    Column("title", Text, primary_key=True),
    Column("last", Text, primary_key=True),
    Column("article", Text, primary_key=True),
    Column("paragraph", Integer, primary_key=True),
    sqlite_with_rowid=False,
)

# Each citation of a judgment by its court and date, held or not. The fields are a legal.address.JudgmentAddress's.
judgment_citations = Table(
    "judgment_citations",
    metadata,
    Column("passage", Integer, ForeignKey("passages.id"), primary_key=True),
    Column("start", Integer, primary_key=True),  # in the passage's text
    Column("end", Integer, nullable=False),
    Column("court", Text, nullable=False),
    Column("decided", Integer, nullable=False, index=True),  # 19871030
    Column("is_order", Boolean),
    Column("series", Text, nullable=False),  # empty if it gives a 順号, or no reporter
    Column("volume", Integer, nullable=False),
    Column("issue", Integer, nullable=False),
    Column("page", Integer, nullable=False, index=True),
    Column("serial", Integer, nullable=False, index=True),
    sqlite_with_rowid=False,
)
