from dashboard.readers.records import Rejected
from extraction.text.markup import clean
from tests.readers.saved_pages import contents, page, rows

DATE = "2021-03-10T09:15:00+00:00"


def telegram(number, text="", above="", below="", kind=""):
    body = f'<div class="tgme_widget_message_text js-message_text">{text}</div>' if text else ""
    return f"""<div class="tgme_widget_message {kind}" data-post="Boreal_vps/{number}">
    <div class="tgme_widget_message_author"><a class="tgme_widget_message_owner_name"><span>Boreal</span></a></div>
    {above}{body}<a class="tgme_widget_message_date"><time datetime="{DATE}">09:15</time></a>{below}</div>"""


def test_a_channels_messages_are_its_own_and_each_opens_a_thread():
    button = '<a class="tgme_widget_message_inline_button" href="https://boreal.example/buy">Buy</a>'
    text = 'VPS [b]<!----><br><a href="https://boreal.example/">plans</a> <a href="?q=%23vps">#vps</a>'
    saved = page(telegram(1, "Channel created", kind="service_message") + telegram(5, text, below=button) + telegram(6))
    notice, advert, picture = rows(saved)
    assert isinstance(notice, Rejected)
    assert contents(saved).site == "t.me/boreal_vps"
    assert (*advert[1:6], advert.opens) == ("5", "t.me/boreal_vps/5", "", "Boreal", DATE, True)
    assert clean(advert.text).text == "VPS [b]\nplans #vps\nBuy"
    assert [link.target for link in clean(advert.text).links] == [
        "https://boreal.example/",
        "https://boreal.example/buy",
    ]
    assert (picture.author, picture.text) == ("Boreal", "")


def test_a_forward_is_a_quote_of_its_origin():
    above = """<div class="tgme_widget_message_forwarded_from">Forwarded from
    <a class="tgme_widget_message_forwarded_from_name" href="https://t.me/kedr_host/3"><span>Kedr</span></a></div>"""
    [row] = rows(page(telegram(7, "Write to @kedr_desk", above)))
    assert (row.author, row.text) == ("Boreal", '<blockquote data-author="Kedr">Write to @kedr_desk</blockquote>')


def test_a_reply_joins_its_thread_without_the_words_that_it_answers():
    above = """<a class="tgme_widget_message_reply" href="https://t.me/boreal_vps/5">
    <span class="tgme_widget_message_author_name">Kedr</span><div class="tgme_widget_message_text">VPS</div></a>"""
    advert, reply = rows(page(telegram(5, "VPS") + telegram(8, "Sold out", above)))
    assert (reply.thread_id, reply.author, reply.text, reply.opens) == (advert.thread_id, "Boreal", "Sold out", False)


def discord(number, head, text):
    return f"""<div class="chatlog__message-container" data-message-id="{number}">{head}
    <div class="chatlog__content"><span class="chatlog__markdown-preserve">{text}</span></div></div>"""


def test_a_run_of_discord_messages_is_by_one_sender():
    when = 'title="Wednesday, 10 March 2021 09:15"'
    named = '<span class="chatlog__author" title="{}">Nick</span><span class="chatlog__timestamp" {}>09:15</span>'
    answer = """<span class="chatlog__reply-link" onclick="scrollToMessage(event,'801')">VPS</span>"""
    saved = page(
        '<div class="preamble__entry">Night Market</div>'
        + discord(801, named.format("enot", when), "VPS\nin Riga")
        + discord(802, f'<div class="chatlog__short-timestamp" {when}>09:15</div>', "From $5")
        + discord(803, answer + named.format("lis", when), '<div class="chatlog__markdown-quote">VPS</div>Where?')
        + '<div class="postamble__entry">Timezone: UTC+3</div>'
    )
    assert (contents(saved).site, contents(saved).time_zone) == ("Night Market", "UTC+03:00")
    assert all(row.date.endswith("10 March 2021 09:15") for row in rows(saved))
    assert [(row.thread_id[-3:], row.author, row.text) for row in rows(saved)] == [
        ("801", "enot", "VPS\nin Riga"),
        ("802", "enot", "From $5"),
        ("801", "lis", "<blockquote>VPS</blockquote>Where?"),
    ]
