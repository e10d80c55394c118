import pytest

from tests.support.law_xml import article


@pytest.fixture
def law(egov):
    return egov.add("見本税法", article(1, "趣旨", "初めの文言"))
