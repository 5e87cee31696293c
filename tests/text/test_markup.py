import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.text.markup import clean
from extraction.text.readable import blank_regions


def regions(raw):
    readable = clean(raw)
    return [(region.kind, readable.text[region.start : region.end]) for region in readable.regions]


def own_words(raw):
    readable = clean(raw)
    return blank_regions(readable.text, readable.regions).strip()


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("[B]Fast[/B] [color=#f00]VPS[/color]", "Fast VPS"),
        ("[b:1x9k2]stamped[/b:1x9k2]", "stamped"),
        ("[list][*]one[*]two[/list]", "one\ntwo"),
        ("[table][tr][td]Mini[/td][td]5$[/td][/tr][tr][td]Maxi[/td][/tr][/table]", "Mini\t5$\nMaxi"),
        ("<div>Узел&nbsp;в <i>Риге</i> &amp; Таллине</div><p>ещё</p>", "Узел в Риге & Таллине\nещё"),
        ("one<br>two<BR />three", "one\ntwo\nthree"),
        ("План\r\n\r\nГород: Осло", "План\n\nГород: Осло"),
        ("desk[at]example.net [NL] [email protected]", "desk[at]example.net [NL] [email protected]"),
        ("for x in a[i] < b and c > d", "for x in a[i] < b and c > d"),
        ("[code][b]kept[/b][/code]", "[b]kept[/b]"),
        ("<https://example.com/a?x=1&copy=2>", "<https://example.com/a?x=1&copy=2>"),
        ("<p>one</p><script>track('<b>')</script><style>p{color:red}</style><p>two</p>", "one\ntwo"),
        ("Paste this: <script>go()</script>", "Paste this: <script>go()</script>"),
        ("&lt;b&gt;escaped&lt;/b&gt;", "<b>escaped</b>"),
        ("[spoiler=Цены][quote][code]S 7$[/code][/quote]M 9$[/spoiler]", "Цены\nS 7$\nM 9$"),
        ("[HIDEREPLY]a[/HIDEREPLY] [hidethanks]b[/hidethanks] [reply]c[/reply]", "a b c"),
        ("[LIKES=5]a[/LIKES] [club]b[/club] [abbr=virtual server]VPS[/abbr]", "a b VPS"),
        ("[thread=42]plans[/thread], [post=7]terms[/post][post]700100200[/post]", "plans, terms"),
        (
            "ask [member=12]enot[/member] or [member='Old Badger'] or [member=&quot;lis&quot;]",
            "ask enot or Old Badger or lis",
        ),
        ("[move]Sale[/move]today", "Sale\ntoday"),
        ("[nobbc][b]kept[/b][/nobbc]", "[b]kept[/b]"),
        (
            "[post] [reply] [Club] [FTP] [member] [likes=5] [/move]",
            "[post] [reply] [Club] [FTP] [member] [likes=5] [/move]",
        ),
        ("[post] it as [post=7]here[/post]", "[post] it as here"),
        (
            '<woltlab-spoiler>for <woltlab-metacode data-name="user">lis</woltlab-metacode></woltlab-spoiler>',
            "for lis",
        ),
    ],
)
def test_markup_becomes_readable_text(raw, text):
    assert clean(raw).text == text


def test_an_inner_quote_does_not_close_the_outer_one():
    raw = "[quote=volk][quote=enot]enot@example.net[/quote]а мой volk@example.net[/quote]Мой ryba@example.net"
    assert own_words(raw) == "Мой ryba@example.net"
    assert clean(raw).regions[0].author == "volk"


def test_a_quote_inside_other_blocks_is_still_a_quote():
    assert regions("[spoiler=Цены][quote][code]S 7$[/code][/quote]M 9$[/spoiler]") == [("quote", "S 7$")]


def test_a_tag_in_the_name_of_the_quoted_leaves_no_debris():
    readable = clean('[quote="[url=https://board.example/m/3]enot[/url]"]много[/quote]Теперь 11$')
    assert readable.text == "много\nТеперь 11$"
    assert [(region.author, region.end) for region in readable.regions] == [("enot", 5)]


@pytest.mark.parametrize(
    "raw",
    [
        "[quote]theirs[/quote]mine",
        "<woltlab-quote><p>theirs</p></woltlab-quote><p>mine</p>",
        '[QUOTE="enot, post: 4, member: 9"]theirs[/QUOTE]mine',
        "[quote author=enot link=topic=1.msg2#msg2 date=1]theirs[/quote]mine",
        "mine[quote]theirs, and never closed",
        "<blockquote><p>theirs</p></blockquote>mine",
        '<div class="bbQuote"><div>theirs</div>theirs</div>mine',
        "> theirs\n> theirs\n\nmine",
        "enot сказал(а): ↑\ntheirs\nНажмите, чтобы раскрыть...\nmine",
        '<blockquote data-ipsquote class="ipsQuote">theirs</blockquote>mine',
        "<p class='citation'>enot, on 3 May, said:</p><div class='blockquote'>theirs</div>mine",
        '<blockquote class="messageText SelectQuoteContainer"><div class="bbCodeQuote">theirs</div>mine</blockquote>',
        "[b]enot wrote:[/b]\n[i]theirs[/i]\nmine",
        "Originally Posted by enot\ntheirs\ntheirs\n\nmine",
        "enot писал(а): theirs\n\nmine",
        "mine\n> is it theirs?",
        "mine[sig]footer[/sig]",
        "mine\n-- \nfooter",
    ],
)
def test_quotes_and_signatures_are_not_own_words(raw):
    assert own_words(raw) == "mine"


@pytest.mark.parametrize(
    "raw",
    [
        '<blockquote class="ipsQuote" data-ipsquote="" data-ipsquote-username="enot"><p>theirs</p></blockquote>',
        '<aside class="quote" data-username="enot"><div class="title">enot:</div><blockquote>x</blockquote></aside>',
        '<woltlab-quote data-author="enot" data-link=""><p>theirs</p></woltlab-quote>',
        "[quote='enot','https://board.example/index.php?page=Thread&postID=4#post4']theirs[/quote]",
    ],
)
def test_a_quote_names_its_author_in_an_attribute(raw):
    assert [region.author for region in clean(raw).regions] == ["enot"]


@pytest.mark.parametrize("raw", ["Plans:\n> 2 GB\n> 4 GB", ">> Order here <<", "top\n" + "_" * 18 + "\nline" * 9])
def test_an_adverts_decoration_is_no_region(raw):
    assert regions(raw) == []


@pytest.mark.parametrize(
    "template",
    [
        "[ftp={}]купить[/ftp]",
        "[url='{}']купить[/url]",
        '[URL="{}"]купить[/URL]',
        "[url={}]купить[/url]",
        '<a rel=x href="{}">купить</a>',
    ],
)
def test_a_link_keeps_its_target_without_quotes(template):
    raw = template.format("https://shop.example/vds")
    readable = clean(raw)
    [link] = readable.links
    assert readable.text[link.start : link.end] == readable.text == "купить"
    assert link.target == raw[link.raw_start : link.raw_end] == "https://shop.example/vds"


def test_depth_does_not_matter():
    assert regions("[quote]" * 5000 + "up" + "[/quote]" * 5000) == [("quote", "up")]


@pytest.mark.parametrize(
    "piece",
    [
        "[url=",
        '[quote="',
        "<a href='",
        "[b",
        "&#",
        "<!--",
        "> ",
        "a said:\n",
        "[url=[[",
        "[post]",
        "[member='",
        "\n-- \n",
    ],
)
def test_half_open_markup_stays_text(piece):
    assert clean(piece * 20_000).text == piece * 20_000


PIECES = ["[b]", "[/b]", "[quote=a]", "[/quote]", "<p>", "</p>", "<br>", "[url=x.example]", "[/url]", "[sig]", "[td]"]
PIECES += ["[code]", "[/code]", "[*]", "&amp;", "\r\n", "\n", " ", "[", "<", "🔥", "Рига", "vps", "> "]
bodies = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@given(bodies)
def test_every_word_maps_to_itself_in_the_raw_body_and_back(raw):
    readable = clean(raw)
    for word in ("Рига", "vps", "🔥"):
        if (start := readable.text.rfind(word)) >= 0:
            raw_start, raw_end = readable.offsets.to_raw(start, start + len(word))
            assert raw[raw_start:raw_end] == word
            assert readable.offsets.from_raw(raw_start, raw_end) == (start, start + len(word))


@given(bodies)
def test_regions_are_ordered_and_apart(raw):
    readable = clean(raw)
    borders = [0, *(border for region in readable.regions for border in region[:2]), len(readable.text)]
    assert borders == sorted(borders)
