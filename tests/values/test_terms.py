import pytest

from extraction.values.english import gloss
from tests.samples import read_marked


@pytest.mark.parametrize(
    ("marked", "value"),
    [
        ("⟦вдс|service⟧", "VPS"),
        ("⟦дедиков|service⟧", "dedicated server"),
        ("⟦чистые резидентные прокси|service⟧", "residential proxy"),
        ("⟦квантовый шкаф|service⟧", "квантовый шкаф"),
        ("⟦BP cPanel hosting|service⟧", "bulletproof hosting"),
        ("⟦абузоустойчивые KVM VPS|service⟧", "bulletproof VPS"),
        ("⟦offshore dedicated|service⟧", "offshore server"),
        ("⟦non-bulletproof VPS|service⟧", "VPS"),
        ("⟦cloud backup|service⟧", "backup storage"),
        ("⟦kiddie porn|content⟧", "child abuse material"),
        ("⟦file lockers|content⟧", "file sharing"),
        ("⟦paypal|content⟧", "use of PayPal accounts"),
        ("⟦ЯндексДеньги|payment_method⟧", "YooMoney"),
        ("⟦OTP bots|content⟧", "OTP bots"),
        ("⟦anti fraud|content⟧", "anti fraud"),
        ("⟦PSN cards|payment_method⟧", "gift card"),
        ("⟦фишинга|content⟧", "phishing"),
        ("⟦XMR|payment_method⟧", "Monero"),
        ("⟦PM|payment_method⟧", "Perfect Money"),
        ("⟦телегу|channel⟧", "Telegram"),
        ("⟦у.е.|currency⟧", "USD"),
        ("⟦not DMCA ignored|service_detail⟧", "not DMCA ignored"),
    ],
)
def test_words_become_an_english_term_or_stay(marked, value):
    assert read_marked(marked)[0].value == value


@pytest.mark.parametrize(
    ("marked", "value", "country"),
    [
        ("⟦Голландии|location⟧", "Netherlands", "NL"),
        ("⟦Софии|location⟧", "Sofia", "BG"),
        ("⟦U.S.|location⟧", "United States", "US"),
        ("⟦Нигере|location⟧", "Niger", "NE"),
        ("⟦Нигерии|location⟧", "Nigeria", "NG"),
        ("⟦New Mexico|location⟧", "New Mexico", "US"),
        ("⟦Los Angeles|location⟧, ⟦CA|location⟧", "California", "US"),
        ("⟦US|location⟧, ⟦CA|location⟧", "Canada", "CA"),
        ("⟦LA|location⟧", "Los Angeles", "US"),
        ("⟦the Netherlands|location⟧", "Netherlands", "NL"),
        ("⟦Atlanta|location⟧, ⟦Georgia|location⟧", "Georgia State", "US"),
        ("⟦Tbilisi|location⟧, ⟦Georgia|location⟧", "Georgia", "GE"),
        ("⟦Europe|location⟧", "Europe", None),
        ("⟦Nowhereville|location⟧", "Nowhereville", None),
    ],
)
def test_a_place_has_its_name_and_country(marked, value, country):
    place = read_marked(marked)[-1]
    assert (place.value, place.details.get("country")) == (value, country)


@pytest.mark.parametrize(
    ("words", "details"),
    [
        ("RAM: 4 GB", {"quantity": "4", "unit": "GB"}),
        ("2х480 ГБ SSD", {"quantity": "480", "unit": "GB", "count": 2}),
        ("порт 1 Гбит/с", {"quantity": "1", "unit": "Gbps"}),
        ("3,5 ГГц", {"quantity": "3.5", "unit": "GHz"}),
        ("Xeon E5-2670 CPU", {}),
    ],
)
def test_a_specification_keeps_its_words_and_gains_its_quantity(words, details):
    [span] = read_marked(f"⟦{words}|tech_spec⟧")
    assert (span.value, span.details) == (words, details)


def test_russian_words_are_glossed_and_unknown_ones_transliterated():
    assert gloss("бесплатная замена 5 Зюзя") == "free replacement 5 Zyuzya"
