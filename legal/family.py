"""An Act, its 施行令 and its 施行規則, as their titles tell them."""

ORDER = "施行令"
RULE = "施行規則"
EXTRACT = "　抄"  # ends the title of a law that e-Gov holds only in part


def act_title(title: str) -> str:
    """The Act's title, given its own or that of its 施行令 or 施行規則."""
    return title.removesuffix(ORDER).removesuffix(RULE)


def relatives(title: str) -> dict[str, str]:
    """The other two titles of the family, by relation."""
    act = act_title(title)
    family = {"parent_act": act, "enforcement_order": act + ORDER, "enforcement_rule": act + RULE}
    return {relation: other for relation, other in family.items() if other != title}
