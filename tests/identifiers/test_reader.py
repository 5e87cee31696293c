import pytest

from extraction.identifiers import read_identifier


@pytest.mark.parametrize(
    ("marked", "label", "expected"),
    [
        ("стук ⟦1234 56⟧", "icq", "icq 123456"),
        ("⟦soon⟧", "icq", None),
        ("⟦12⟧", "icq", None),
        ("⟦123\n456⟧", "icq", None),
        ("jid is ⟦desk at example dot com⟧", "jabber_mail", "jabber desk@example.com"),
        ("⟦desk⟧", "jabber_mail", None),
        ("Skype me, I am ⟦RackDesk⟧ there", "other_contact", "skype rackdesk"),
        ("Telegram:\n⟦RackDesk⟧ any time", "other_contact", "telegram rackdesk"),
        ("ask ⟦RackDesk⟧", "other_contact", "handle rackdesk"),
        ("ask ⟦@Rack\\_Desk⟧", "other_contact", "telegram rack_desk"),
        ("⟦t . me / rack_desk⟧", "other_contact", "telegram rack_desk"),
        ("звонок ⟦900 000 11 22⟧", "other_contact", "phone +79000001122"),
        ("⟦write to us⟧", "other_contact", None),
        ("⟦поддержка⟧", "other_contact", None),
        ("⟦rack.sh⟧", "url", "domain rack.sh"),
        ("⟦1.2.3.4⟧", "url", "ip 1.2.3.4"),
        ("⟦index.php⟧", "url", None),
        ("⟦example.com⟧", "price", None),
    ],
)
def test_it_reads_a_marked_span(marked: str, label: str, expected: str | None) -> None:
    start, end = marked.index("⟦"), marked.index("⟧") - 1
    read = read_identifier(marked.replace("⟦", "").replace("⟧", ""), start, end, label)
    assert (read and f"{read.kind} {read.value}") == expected
    assert read is None or (read.start, read.end) == (start, end)
