import pytest

from extraction.text.language import paragraph_language, post_languages

RUSSIAN = "Сдаём серверы в аренду, ставим любую систему за час."
ENGLISH = "We rent out servers and install the system of your choice."


@pytest.mark.parametrize(
    ("paragraph", "language"),
    [
        ("Дедик E5-2620 32ГБ 2х960 NVMe - купить", "ru"),
        ("прайс в пм", "ru"),
        (ENGLISH, "en"),
        ("2 vCPU / 4 GB RAM", ""),
        ("-----", ""),
        ("Пропонуємо надійні сервери в Україні, підтримка працює цілодобово і без вихідних", "uk"),
        ("Ich suche einen Server, der nicht zu teuer ist und für das Forum reicht", "de"),
    ],
)
def test_a_paragraphs_language_is_the_same_on_every_run(paragraph, language):
    assert {paragraph_language(paragraph) for _ in range(5)} == {language}


def test_a_bilingual_post_has_both_languages():
    assert post_languages(f"{RUSSIAN}\n\n{RUSSIAN}\n\n----\n\n{ENGLISH}") == ["ru", "en"]


def test_a_list_of_specifications_does_not_make_a_post_bilingual():
    assert post_languages(f"{RUSSIAN}\n\nXeon E3, 16 GB RAM, 1 Gbps port, Debian, Ubuntu, Windows Server") == ["ru"]
