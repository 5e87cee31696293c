import pytest

from dashboard.readers.pages.body import compact
from dashboard.readers.pages.page import parse
from extraction.text.markup import clean
from extraction.text.readable import blank_regions


def read(html, ruler=False):
    return clean(compact([parse(html).tree.body], None, "https://nora.example/forum/", ruler))


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("one<br>\n two<br><br><br><br>three", "one\ntwo\n\nthree"),
        ("<p>a <b>bo</b>ld\n   word</p>\n\n<p>next</p>", "a bold word\nnext"),
        ("<table><tr><td>Mini</td> <td>5$</td></tr><tr><td>Maxi</td></tr></table>", "Mini\t5$\nMaxi"),
        ("x<pre>one\ntwo</pre>", "x\none\ntwo"),
        ("&lt;b&gt; &amp;amp; [code]<blockquote>x</blockquote>[/code]", "<b> &amp; [code]\nx\n"),
        ('ok <img src="/images/smilies/wink.gif" alt=":wink:"><img class="emoji" src="f.png" alt="🔥">', "ok 🔥"),
        ("ok<script>go()</script><style>p{}</style><button>Copy</button><!-- x -->", "ok"),
        ("ok<div>Last edited by mod on 3 May 2020, 10:00, edited 1 time in total.</div>", "ok"),
        (
            'write to <a class="__cf_email__" data-cfemail="01604163" href="/cdn-cgi/l/email-protection">[email]</a>',
            "write to a@b",
        ),
    ],
)
def test_a_body_reads_as_the_page_showed_it(html, text):
    assert read(html).text.strip() == text.strip()


@pytest.mark.parametrize(
    "quote",
    [
        "<blockquote><div><cite>enot wrote:</cite>theirs</div></blockquote>",
        '<blockquote><div><cite><a href="/u/1">enot</a> wrote: <a href="#p1">↑</a>'
        "<div>3 May 2020, 10:00</div></cite>theirs</div></blockquote>",
        '<div class="quoteheader"><a href="#m">Quote from: enot on <b>Today</b> at 11:33 AM</a></div>'
        '<div class="quote">theirs</div>',
        '<div><div class="smallfont">Цитата:</div><table><tr><td><div>Сообщение от <b>enot</b></div>'
        "<div>theirs</div></table></div>",
        '<table><tr><td><span class="genmed"><b>enot писал(а):</b></span><tr><td class="quote">theirs</table>',
        '<div class="quotetop">Цитата(enot @ 3.5.2008, 10:00)</div><div class="quotemain">theirs</div>',
        '<blockquote class="ipsQuote"><div class="ipsQuote_citation">2 hours ago, enot said:</div>'
        "<div>theirs</div></blockquote>",
        "<blockquote><cite><span>(05-03-2020, 10:00 AM)</span>enot Wrote:</cite>theirs</blockquote>",
        '<div class="bbCodeQuote" data-author="enot"><aside><div>enot said: <a href="#">↑</a></div>'
        '<blockquote><div class="quote">theirs</div><div class="quoteExpand">Click to expand...</div>'
        "</blockquote></aside></div>",
        '<aside class="quote" data-username="enot"><div class="title">Enot:</div>'
        "<blockquote>theirs</blockquote></aside>",
        '<div class="q-wrap"><div class="q-head"><b>enot</b> писал(а):</div><div class="q">theirs</div></div>',
        '<div class="x1"><div class="x2">enot wrote:</div>theirs</div>',
    ],
)
@pytest.mark.parametrize("around", ["{}mine", "mine<br>{}", "<div>{}<p>mine</p></div>"])
def test_a_quote_keeps_its_author_and_loses_its_furniture(quote, around):
    readable = read(around.format(quote))
    assert [(readable.text[start:end], author) for start, end, _, author in readable.regions] == [("theirs", "enot")]
    assert blank_regions(readable.text, readable.regions).strip() == "mine"


def test_a_quote_of_a_quote_is_by_the_outer_author():
    head = '<div class="quoteheader">Quote from: {} on May 3, 2020</div><div class="quote">'
    readable = read(f"{head.format('volk')}{head.format('enot')}first</div>second</div>mine")
    assert readable.text == "first\nsecond\nmine"
    assert [region.author for region in readable.regions] == ["volk"]


def test_rulers_within_an_advert_start_no_signature():
    assert read(f"one<br>{'_' * 17}<br>two<br>{'_' * 17}<br>three", ruler=True).regions == []


@pytest.mark.parametrize(
    ("href", "target"),
    [
        ("https://shop.example/?a=1&amp;b=2", "https://shop.example/?a=1&b=2"),
        ("viewtopic.php?t=3", "https://nora.example/forum/viewtopic.php?t=3"),
        ("/redirect.php?url=https%3A%2F%2Fshop.example%2Fvps&amp;hash=1", "https://shop.example/vps"),
        ("/redirect/?to=aHR0cHM6Ly9zaG9wLmV4YW1wbGUv", "https://shop.example/"),
        ("https://href.li/?https://shop.example/", "https://shop.example/"),
        (
            "https://shop.example/login?next=https://shop.example/a",
            "https://shop.example/login?next=https://shop.example/a",
        ),
        ("https://web.archive.org/web/20200101000000/https://shop.example/", "https://shop.example/"),
        ("/cdn-cgi/l/email-protection#01604163", "mailto:a@b"),
    ],
)
def test_a_link_keeps_its_true_target(href, target):
    readable = read(f'go <a href="{href}">to <b>the</b> shop</a> now')
    assert [(readable.text[link.start : link.end], link.target) for link in readable.links] == [("to the shop", target)]


def test_a_banner_keeps_the_site_that_it_leads_to():
    banner = read('<a href="https://shop.example/"><img src="https://pictures.example/1.gif"></a>')
    assert [link.target for link in banner.links] == ["https://shop.example/"]
