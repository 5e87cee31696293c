import pytest

from dashboard.search.words import forms_of, index_word


@pytest.mark.parametrize(
    ("typed", "written"),
    [("стукнуть", "стукнул"), ("искать", "ищу"), ("день", "дня"), ("кошелёк", "кошельки"), ("дедик", "дедиков")],
)
def test_one_form_of_a_word_finds_another(typed, written):
    assert index_word(written) in forms_of(typed)


def test_a_domain_is_no_house():
    assert index_word("дом") not in forms_of("домен")
