import pytest

from extraction.errors import InputError
from tests.readers.saved_pages import POSTS, page, posts, rows, thread

CARD = """<div class="k3x"><div class="q9z"><a href="/p/{user}">{author}</a> <span>{date}</span></div>
    <div class="w1v">{text}</div><div class="e7u"><a href="/r/{id}">Reply</a></div></div>"""
LAYOUTS = {
    "meaningless classes": (CARD, "{}"),
    "classes that differ in every post": (CARD.replace('class="', 'class="{author}'), "{}"),
    "author and text in separate rows": (
        "<tr><td><b>{author}</b><td>{date}<tr><td colspan=2>{text}<tr><td colspan=2><a href='#'>Top</a>",
        "<table>{}</table>",
    ),
    "a bare table": (
        "<tr><td><b>{author}</b><br>Member<br>Joined: 01.02.2009<td><small>{date}</small><td>{text}",
        "<table>{}</table>",
    ),
    "a byline under the text": ("<div><div>{text}</div><div>Posted by {author} on {date}</div></div>", "{}"),
    "bylines under the texts, and no box around a post": (
        "<p>{text}</p><div>by <b>{author}</b> {date}</div>",
        "<div>{}</div>",
    ),
    "bylines above the texts, and no box around a post": ("<dt><b>{author}</b> {date}<dd>{text}", "<dl>{}</dl>"),
    "text with no box of its own": (
        "<div class='c'><div><a href='/user/{user}'>{author}</a> {date}</div>{text}<br>"
        "<a href='/r/{id}'>Reply</a></div>",
        "{}",
    ),
    "text after the byline in one cell": ("<tr><td><b>{author}</b> ({date})<hr>{text}", "<table>{}</table>"),
    "replies nested in each other": (
        "<ul><li class='c'><div><a href='/user/{user}'>{author}</a> {date}</div><div class='t'>{text}</div>",
        "{}" + "</ul>" * 4,
    ),
    "a rank above the name": (
        "<div><div><div>Regular</div><div><a href='/u/{user}'>{author}</a></div></div><p>{date}</p>"
        "<div>{text}</div></div>",
        "{}",
    ),
    "those who liked it, and whom it answers": (
        """<div><div>in reply to <a href="/user/1">other{id}</a></div><div><b>{author}</b> {date}</div><div>{text}</div>
        <div class="likes"><a class="username" href="/user/2">fan{id}</a></div>
        <div>Last edited by <a href="/user/3">mod{id}</a> 17.03.2021, 10:00</div></div>""",
        "{}",
    ),
    "a button that leads to the profile": (
        "<div><div><b>{author}</b> {date}</div><div>{text}</div><div>"
        "<a href='profile.php?u={user}'>Anketa</a></div></div>",
        "{}",
    ),
}
LATEST = "".join(
    f"<li><a href='/topic/{n}'>Another thread, number {'one two three four five'.split()[n]}</a>"
    f"<div>Opening words of {'some other more new old'.split()[n]} post…</div>"
    f"<a href='/user/{n}'>u{n}</a> 1{n}.02.2021, 10:00"
    for n in range(5)
)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_finds_the_posts_of_an_unknown_engine(layout):
    template, around = LAYOUTS[layout]
    assert posts(thread(template, around=around)) == POSTS


@pytest.mark.parametrize("count", [1, 2, 4])
def test_a_list_of_other_threads_beside_the_posts_is_left_out(count):
    assert posts(thread(CARD, POSTS[:count], around="<div>{}</div><ul>" + LATEST + "</ul>")) == POSTS[:count]


@pytest.mark.parametrize("count", [2, 4])
def test_an_opening_post_may_be_unlike_its_replies(count):
    author, date, text = POSTS[0]
    opener = f"<section><h1>Серверы в Риге</h1><p>by <a href='/user/31'>{author}</a>, {date}</p>"
    opener += f"<article>{text}</article></section>"
    found = rows(thread(CARD, POSTS[1:count], around=opener + "<div>{}</div>"))
    assert [(row.author, row.date, row.text) for row in found] == POSTS[:count]
    assert {row.thread_title for row in found} == {"Серверы в Риге"}


def test_the_heading_of_a_thread_is_no_post():
    heading = "<div><h1>Серверы в Риге</h1><div>Started by <a href='/user/31'>enot</a>, 14.03.2021</div></div>"
    assert posts(thread(CARD, around=heading + "<div>{}</div>")) == POSTS


def test_neither_a_search_link_nor_the_engines_maker_is_the_author():
    post = "<div><b>{author}</b> {date}<div>{text}</div><a href='search.php?action=finduser&uid=31'>Find</a></div>"
    around = "{}<div>Powered by <a href='https://engine.example/'>Burrow</a></div>"
    assert posts(thread(post, POSTS[:1], around)) == POSTS[:1]


def test_a_guest_is_named_though_the_name_is_no_link():
    assert posts(thread(CARD).replace('<a href="/p/33">volk_77</a>', "<span>volk_77</span>")) == POSTS


@pytest.mark.parametrize(
    "layout", ["meaningless classes", "author and text in separate rows", "replies nested in each other"]
)
def test_a_post_without_a_name_does_not_take_its_neighbours(layout):
    template, around = LAYOUTS[layout]
    nameless = [POSTS[0], ("", *POSTS[1][1:]), *POSTS[2:]]
    assert posts(thread(template, nameless, around)) == nameless


def test_the_author_of_a_quote_is_not_the_author_of_the_post():
    quote = "<blockquote><cite><a href='/user/1'>victim</a> wrote:</cite>theirs</blockquote>"
    found = rows(thread(CARD, [(author, date, quote + text) for author, date, text in POSTS]))
    assert [row.author for row in found] == [author for author, _, _ in POSTS]
    assert found[3].text == '<blockquote data-author="victim">theirs</blockquote>\nап'


def test_paragraphs_are_not_posts():
    long = [
        (author, date, f"<p>{text}</p><p>More on {date[:2]} points, from {author}.</p>") for author, date, text in POSTS
    ]
    assert [row.text.count("\n") for row in rows(thread(CARD, long))] == [1, 1, 1, 1]


def test_numbers_that_count_the_posts_of_a_page_are_no_ids():
    assert {row.post_id for row in rows(thread(CARD.replace('class="k3x"', 'id="post{number}"')))} == {""}
    assert rows(thread(CARD.replace('class="k3x"', 'id="post{id}"')))[1].post_id == "5107"


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (page(f"<ul>{LATEST}</ul>"), "list of threads"),
        (page("<form><input name=u><input type=password></form>"), "sign-in page"),
        (page("<p>You must be logged in to see this.</p>"), "sign-in page"),
        (page("<h1>404 Not Found</h1>"), "error page"),
        (page("", title="Just a moment..."), "bot check"),
        ("<html><body><div id=app></div><script src=app.js></script>", "filled in by scripts"),
        (thread("<b>{author}</b> {date}<br>{text}<br>", around="<div>{}</div>"), "No posts were found"),
        (page("<p>Nothing but an essay about badgers.</p>"), "No posts were found"),
    ],
    ids=range(8),
)
def test_a_page_without_posts_says_what_it_is(html, cause):
    with pytest.raises(InputError, match=cause):
        rows(html)


CHATTER = "".join(
    f"<div class='s'><a href='/user/{n}'>idler{n}</a> <i>2{3 - n}.03.2021, 10:00</i><p>{words * 4}</p></div>"
    for n, words in enumerate(["Anybody here tonight? ", "The board is slow again today. ", "Good morning to all. "])
)


@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize(
    "side", ["<aside>{}</aside>", "<div><div>Мини-чат</div>{}</div>", "<div><h3>Latest replies</h3>{}</div>"]
)
def test_a_chat_or_the_latest_replies_beside_the_posts_are_left_out(side, count):
    assert posts(thread(CARD, POSTS[:count], around="<div>{}</div>" + side.format(CHATTER))) == POSTS[:count]


def test_a_wordier_column_with_the_newest_first_is_not_the_thread():
    assert posts(thread(CARD, POSTS[:2], around=f"<div>{{}}</div><div>{CHATTER}</div>")) == POSTS[:2]


def test_a_thread_may_have_its_newest_post_first():
    assert posts(thread(CARD, POSTS[::-1], around="<div><h2>Recent comments</h2>{}</div>")) == POSTS[::-1]


def test_the_reader_who_saved_the_page_is_no_author():
    around = "<div>Привет, <a href='/user/8'>Sledovatel</a></div>{}<div>Текущее время: 25.03.2021, 12:00</div>"
    with pytest.raises(InputError, match="No posts"):
        rows(thread("<p>{text}</p>", POSTS[:1], around))


def test_a_date_that_a_script_would_have_shown_is_read():
    stamped = [(author, f"2021-03-1{at}T09:15:00.000Z", text) for at, (author, _, text) in enumerate(POSTS)]
    assert posts(thread(CARD.replace("<span>{date}", '<span title="{date}">'), stamped)) == stamped


def test_an_only_reply_is_named_though_its_text_alone_is_like_the_opening_posts():
    (first, began, offer), (second, answered, reply) = POSTS[:2]
    html = f"""<div><div>Submitted by <a href="/user/31">{first}</a> on {began}</div><div class="content">{offer}</div>
        </div><div><div><p><a href="/user/32">{second}</a></p><p>{answered}</p></div>
        <div><div class="content">{reply}</div></div></div>"""
    assert posts(page(html)) == POSTS[:2]


@pytest.mark.parametrize(
    "head", ["Цитата: enot", "Цитата enot ()", "@enot wrote:", "Mar 14, 2021 at 9:15am enot said:"]
)
def test_a_quotes_author_is_named_in_the_ways_of_other_engines(head):
    quoting = [(*POSTS[0][:2], f"<blockquote><div>{head}</div>theirs</blockquote>mine"), *POSTS[1:]]
    assert rows(thread(CARD, quoting))[0].text == '<blockquote data-author="enot">theirs</blockquote>\nmine'


@pytest.mark.parametrize(
    "around",
    [
        "<div>SIDE</div><div>THREAD</div>",
        "<div class='col-md-9'>THREAD</div><div class='col-md-3'>SIDE</div>",
        "<div>THREAD</div><div id='sidebar-right'>SIDE</div>",
        "<table><tr><td>THREAD<td width=200>SIDE</table>",
        "<div>THREAD</div><div>OLDER</div>",
    ],
)
def test_a_column_without_a_heading_is_not_taken_for_a_lone_post(around):
    around = around.replace("THREAD", "<h1>Серверы в Риге</h1>{}").replace("SIDE", CHATTER)
    assert posts(thread(CARD, POSTS[:1], around.replace("OLDER", CHATTER.replace(".03.", ".02.")))) == POSTS[:1]


def test_the_title_is_not_the_author_of_a_lone_post():
    assert posts(thread(CARD, POSTS[:1], "<div><h1>Серверы в Риге</h1>{}</div>")) == POSTS[:1]
