import pytest

from store.credentials import without_credentials


@pytest.mark.parametrize(
    ("clean", "text"),
    [
        ("url='http://***@proxy:8080'", "url='http://taro:p@ss/w d'@proxy:8080'"),
        ("https://***@host/", "https://token@host/"),
        ("http://a:80: 407, http://***@b", "http://a:80: 407, http://u:p@b"),
        ("{'Proxy-Authorization': 'Basic ***'}", "{'Proxy-Authorization': 'Basic dTpw=='}"),
        ("https://www.nta.go.jp/logo@2x.png", "https://www.nta.go.jp/logo@2x.png"),
    ],
)
def test_credentials_go_and_the_rest_stays(clean, text):
    assert without_credentials(text) == clean
