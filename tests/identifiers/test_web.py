import pytest

from extraction.identifiers import host_of

from .support import found, spans

LINKS = [
    ("See HTTPS://Example.COM/Order?Id=1.", "url https://example.com/Order?Id=1"),
    ("hxxps://shop[.]example[.]net/a", "url https://shop.example.net/a"),
    ("hxxp[:]//example(.)org", "url http://example.org"),
    ('[plans](https://example.com/p "Plans")', "url https://example.com/p"),
    ("**<https://example.com/a_(b)>**", "url https://example.com/a_(b)"),
    ("(see https://example.com/a)", "url https://example.com/a"),
    ("| https://example.com/a| 5 |", "url https://example.com/a"),
    ("terms at example.com/tos, read them", "url example.com/tos"),
    ("http://example.com.Мы рядом", "url http://example.com"),
    ("panel 192.0.2.7/billing", "url 192.0.2.7/billing"),
    ("WWW.Example.ORG", "domain example.org"),
    ("зеркало example [dot] net", "domain example.net"),
    ("rack9 dot example", "domain rack9.example"),
    ("сайт пример.рф", "domain xn--e1afmkfd.xn--p1ai"),
    ("ex\u0430mple.com", "domain xn--exmple-4nf.com"),
    ("exam\u200bple.com", "domain example.com"),
    ("заходите.example.com", "domain example.com"),
    ("Visit example.com.We are open", "domain example.com"),
    ("try rack.test today", "domain rack.test"),
    ("Прайс в файле plans.zip, сайт example.org", "domain example.org"),
    ("bob:secret@gate.example.com:8080", "domain gate.example.com"),
    ("order at example.com", "domain example.com"),
    ("Пинг: 203.0.113[.]5", "ip 203.0.113.5"),
    ("bob:secret@192.0.2.7:1080", "ip 192.0.2.7"),
    ("IPv6:2001:DB8:0:0::10.", "ip 2001:db8::10"),
    ("DNS 8.8.8.8", "ip 8.8.8.8"),
    ("net 198.51.100.0/24", "cidr 198.51.100.0/24"),
    ("2001:db8:7::/48", "cidr 2001:db8:7::/48"),
    ("NAS4 и dallas12 в сети AS64500", "asn AS64500"),
    ("ASN: 64501", "asn AS64501"),
]
ACCOUNT_LINKS = [
    ("https://t.me/Rack_Desk", "telegram rack_desk"),
    ("t.me/rack_desk/123", "telegram rack_desk"),
    ("telegram.me/s/rack_desk", "telegram rack_desk"),
    ("tg://resolve?domain=Rack_Desk", "telegram rack_desk"),
    ("https://t.me/+AbC-dEf123", "telegram +AbC-dEf123"),
    ("https://t.me/joinchat/AbC-dEf123", "telegram +AbC-dEf123"),
    ("https://t.me/share/url?url=x", "url https://t.me/share/url?url=x"),
    ("https://t.me.example.com/rack_desk", "url https://t.me.example.com/rack_desk"),
    ("https://t.me@example.com/rack_desk", "url https://t.me@example.com/rack_desk"),
    ("https://icq.im/123456", "icq 123456"),
    ("wa.me/447700900123", "phone +447700900123"),
    ("discord.gg/AbCd12", "discord discord.gg/AbCd12"),
    ("https://matrix.to/#/%40Desk%3Aexample.org", "matrix @desk:example.org"),
    ("skype:RackDesk?chat", "skype rackdesk"),
    ("mailto:Desk@example.com?subject=Hi", "email desk@example.com"),
    ("xmpp:desk@example.com?message", "jabber desk@example.com"),
    ("tel:+447700900123", "phone +447700900123"),
]
NOT_ADDRESSES = [
    "plans.zip install.sh main.py readme.md",
    "ASP.NET, vb.net and Node.js",
    "Fast servers.In stock now",
    "thanks.it works well",
    "прокси и т.д.Мы работаем",
    "we sell .com and .net",
    "[email protected]",
    "a green dot in the corner",
    "the dot com bubble",
    "System.IO and user.name and console.info(x)",
    "version 11.22.33.44, v1.2.3.4, tool 2.0.1.15",
    "1.2.3.4.5 and 300.1.1.1",
    "12.03.2021 12:30:45",
    "AS LOW AS 2000",
]


@pytest.mark.parametrize(("text", "expected"), LINKS + ACCOUNT_LINKS)
def test_it_gives_one_canonical_value(text: str, expected: str) -> None:
    assert found(text) == [expected]


@pytest.mark.parametrize("text", NOT_ADDRESSES)
def test_it_leaves_look_alikes_alone(text: str) -> None:
    assert found(text) == []


def test_spans_cover_the_words_as_written() -> None:
    text = "🙂 192[.]0[.]2[.]7\u200b, \u200bexample (dot) com/example.net, TG @rack\\_desk"
    assert spans(text) == ["192[.]0[.]2[.]7", "example (dot) com", "example.net", "@rack\\_desk"]


@pytest.mark.parametrize(
    ("kind", "value", "host"),
    [
        ("url", "https://bob:secret@www.example.com:8443/a@b", "example.com"),
        ("url", "http://[2001:db8::1]/", "2001:db8::1"),
        ("url", "example.com/tos", "example.com"),
        ("domain", "example.com", "example.com"),
        ("jabber", "desk@example.org", "example.org"),
        ("telegram", "rack_desk", None),
    ],
)
def test_host_of(kind: str, value: str, host: str | None) -> None:
    assert host_of(kind, value) == host
