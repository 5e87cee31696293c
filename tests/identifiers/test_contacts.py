import pytest

from .support import found

ADDRESSES = [
    ("Desk@Example.com.", ["email desk@example.com"]),
    ("Почта: desk[at]example.com", ["email desk@example.com"]),
    ("жаба desk {собака} example (точка) com", ["jabber desk@example.com"]),
    ("JID: desk_2 (эт) example (дот) com", ["jabber desk_2@example.com"]),
    ("Jabber: desk -at- example -dot- com", ["jabber desk@example.com"]),
    ("xmpp desk (a) example . com", ["jabber desk@example.com"]),
    ("desk@@example.com (уберите одну собаку)", ["email desk@example.com"]),
    ("TG: t . me / desk_one", ["telegram desk_one"]),
    ("sales at example dot com", ["email sales@example.com"]),
    ("JID: desk @ example.com", ["jabber desk@example.com"]),
    ("desk @ example . com", ["email desk@example.com"]),
    ("Jabber:desk@example.com", ["jabber desk@example.com"]),
    ("Jabber:\na@example.com\nb@example.com", ["jabber a@example.com", "jabber b@example.com"]),
    ("XMPP a@example.com, mail b@example.com", ["jabber a@example.com", "email b@example.com"]),
    ("a@example.com (jabber), b@example.com (mail)", ["jabber a@example.com", "email b@example.com"]),
    ("Jabber: a@example.com\nb@example.com", ["jabber a@example.com", "email b@example.com"]),
    ("Jabber desk【at】example.com", ["jabber desk@example.com"]),
    ("write to desk ~at~ example.com", ["email desk@example.com"]),
    ("жаба desk#example.com", ["jabber desk@example.com"]),
    ("see page#example.com", ["domain example.com"]),
    ("desk@xmpp.example.org", ["jabber desk@xmpp.example.org"]),
    ("first.in@example.com", ["email first.in@example.com"]),
    ("mail: d\u0435sk@example.com", ["email d\u0435sk@example.com"]),
]
ICQ_NUMBERS = [
    ("ICQ: 123-456-789", ["icq 123456789"]),
    ("I\u0421Q#2 123 456 789 24/7", ["icq 123456789"]),
    ("стучите в асю 123456 или 654321", ["icq 123456", "icq 654321"]),
    ("ICQ 123456 (sales), 654321 (support)", ["icq 123456", "icq 654321"]),
    ("**ICQ для заказов:**\n123456", ["icq 123456"]),
    ("123456 (icq)", ["icq 123456"]),
    ("ася 123-456-семь-8O", ["icq 123456780"]),
    ("ICQ З12-4З6-789", ["icq 312436789"]),
    ("Our ICQ was stolen. Use 123-456-789 now", ["icq 123456789"]),
]
NAMES = [
    ("Telegram - Rack_Desk", ["telegram rack_desk"]),
    ("тг @rackdesk или @rackdesk2", ["telegram rackdesk", "telegram rackdesk2"]),
    ("TG: @rack_help, not @rack_heIp", ["telegram rack_help", "telegram rack_heip"]),
    ("TG: @r\u0430ck_help", ["telegram r\u0430ck_help"]),
    ("Телеграм @ rack_desk", ["telegram rack_desk"]),
    ("Контакты:\n@rackdesk", ["telegram rackdesk"]),
    ("Support: @rackdesk", ["telegram rackdesk"]),
    ("VPS from $5\n\n@rackdesk", ["telegram rackdesk"]),
    ("Twitter: @rackdesk", ["handle rackdesk"]),
    ("contact @rack_desk on Instagram", ["handle rack_desk"]),
    ("Discord: @rack.desk", ["discord rack.desk"]),
    ("RackDesk#1234", ["discord rackdesk#1234"]),
    ("Skype: rack.host, rack.host2", ["skype rack.host", "skype rack.host2"]),
    ("Skype:\nrackdesk", ["skype rackdesk"]),
    ("Skype: rackdesk ICQ: 123456", ["skype rackdesk", "icq 123456"]),
    ("пишите в скайп rackdesk", ["skype rackdesk"]),
    ("Skype: live:.cid.12ab34", ["skype live:.cid.12ab34"]),
    ("[@] Skype: rack.desk", ["skype rack.desk"]),
    ("@desk@example.org", ["handle desk@example.org"]),
    ("Element @Desk:example.org", ["matrix @desk:example.org"]),
]
PHONES = [
    ("+7 (900) 000-11-22 24/7", ["phone +79000001122"]),
    ("8 (800) 000-11-22", ["phone +78000001122"]),
    ("+44 (0)20 7946 0123", ["phone +442079460123"]),
    ("(202) 555-0123", ["phone +12025550123"]),
    ("тел. 9000001122", ["phone +79000001122"]),
    ("WhatsApp 447700900123", ["phone +447700900123"]),
    ("+1 202 555 0123 +1 202 555 0124", ["phone +12025550123", "phone +12025550124"]),
]
NO_CONTACTS = [
    "@bob thanks, that helped",
    "@bobby\nIt works now.",
    "Nice one.\n@bobby",
    "Thanks for the support @bob_smith",
    "Contact [@bobby](#profile)",
    "Skype is down. Skype: works fine here",
    "Telegram:\nSkype:\nICQ:",
    "Skype 8.1, skype.exe, Telegram-bot",
    "Telegram: soon",
    "ICQ 12.03.2021, icq 12-03-2021, ICQ 15000 руб",
    "ICQ price: 15000",
    "ася 123-456-пятнадцать",
    "ICQ 9000001122",
    "[youtube]a1B_c2D3e4F[/youtube]",
    "order#1234",
    "заказ 9000001122, 89000001122",
    "call about order 2025550123",
    "Telegram 5025550123",
    "+1 000 000 000 points",
    "тел 12.03.2021 10.30",
]


@pytest.mark.parametrize(("text", "expected"), ADDRESSES + ICQ_NUMBERS + NAMES + PHONES)
def test_it_reads_contacts(text: str, expected: list[str]) -> None:
    assert found(text) == expected


@pytest.mark.parametrize("text", NO_CONTACTS)
def test_it_invents_no_contact(text: str) -> None:
    assert found(text) == []
