"""Arguments that several statute tools take."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from research.mirror import today
from server.mcp.arguments import AtDay, Day, Ordinal, Text

LawName = Annotated[Text, Field(description="法令名・略称・法令ID")]
At = Annotated[Day | None, Field(description="省略時は今日")]
AnyAt = Annotated[AtDay | None, Field(description="時点（ISO か和暦。省略時は今日）")]
Cite = Annotated[Text, Field(description="引用（例: 法法34①二、消法 平28改正法附則52、法基通9-2-13）")]
Article = Annotated[Text, Field(description="条番号（例: 57の2）")]
Paragraph = Annotated[Ordinal | None, Field(description="項")]
SupplIndex = Annotated[Ordinal | None, Field(description="附則の番号（get_toc の index）")]
Save = Annotated[bool, Field(description="true は使えない（保存しない）")]
LawType = Literal["Constitution", "Act", "CabinetOrder", "ImperialOrder", "MinisterialOrdinance", "Rule"]


def date_of(at: str | None) -> date | None:
    return date.fromisoformat(at) if at else None


def day_of(at: str | None) -> date:
    return date_of(at) or today()
