import pytest

from dashboard.readers.pages.engines import engines
from tests.readers.saved_pages import POSTS, contents, posts, rows, thread

SIGNATURE = "Нора, с 2009 года"
LAYOUTS = {
    "XenForo 2": """<article class="message" data-author="{author}" data-content="post-{id}">
        <h4 class="message-name"><a href="/members/{user}/" class="username">{author}</a></h4>
        <header class="message-attribution"><time>{date}</time></header>
        <article class="message-body"><div class="bbWrapper">{text}</div></article>
        <aside class="message-signature">SIG</aside>
        <div class="reactionsBar"><a href="/members/5/" class="username">fan</a></div></article>""",
    "XenForo 1": """<li class="message" id="post-{id}" data-author="{author}">
        <h3 class="userText"><a href="members/{user}/" class="username">{author}</a></h3>
        <blockquote class="messageText SelectQuoteContainer">{text}</blockquote><div class="signature">SIG</div>
        <a class="datePermalink" href="#"><span class="DateTime" title="{date}">Sunday</span></a></li>""",
    "Invision Community 4": """<article class="ipsComment" id="elComment_{id}">
        <aside><h3 class="cAuthorPane_author"><strong><a href="/profile/{user}/">{author}</a></strong></h3></aside>
        <div class="ipsComment_meta">Posted <time>{date}</time></div>
        <div data-role="commentContent"><p>{text}</p></div><div data-role="memberSignature">SIG</div></article>""",
    "IP.Board 3": """<div class="post_block" id="post_id_{id}">
        <h3><span class="author vcard"><a href="/user/{user}-x/">{author}</a></span></h3>
        <div class="post_body"><p class="posted_info">Posted <abbr class="published">{date}</abbr></p>
        <div class="post entry-content">{text}<p class="edit">Edited by mod, 17.03.2021, 10:00</p></div>
        <div class="signature">SIG</div></div></div>""",
    "IP.Board 2": """<table class="ipbtable"><tr>
        <td class="row2"><a name="entry{id}"></a><span class="normalname"><a href="?showuser={user}">{author}</a></span>
        <td class="row2"><span class="postdetails">{date}</span>
        <tr><td class="post2"><span class="postdetails">Joined: 01.02.2009</span>
        <td class="post2"><div class="postcolor" id="post-{id}">{text}</div>
        <br>--------------------<br><div class="signature">SIG</div></table>""",
    "vBulletin 5": """<li class="b-post" data-node-id="{id}">
        <div class="author"><strong><a href="/member/{user}-x">{author}</a></strong></div>
        <div class="b-post__timestamp"><time>{date}</time></div>
        <div class="js-post__content-text">{text}</div><div class="post-signature">SIG</div></li>""",
    "vBulletin 4": """<li class="postcontainer" id="post_{id}">
        <span class="postdate"><span class="date">{date}</span></span>
        <div class="username_container"><a class="username" href="member.php?{user}"><b>{author}</b></a></div>
        <div id="post_message_{id}"><blockquote class="postcontent restore">{text}</blockquote></div>
        <blockquote class="signature restore">SIG</blockquote></li>""",
    "vBulletin 3": """<table id="post{id}"><tr><td class="thead">{date}<td class="thead">#{number}
        <tr><td class="alt2"><div id="postmenu_{id}"><a class="bigusername" href="member.php?u={user}">{author}</a>
        <script>register()</script></div><div>Регистрация: 01.02.2009</div>
        <td id="td_post_{id}"><div id="post_message_{id}">{text}</div><div>__________________<br>SIG</div></table>""",
    "MyBB": """<div class="post" id="post_{id}">
        <div class="author_information"><span class="largetext">
        <a href="member.php?uid={user}">{author}</a></span></div>
        <span class="post_date">{date} <span class="post_edit">(last modified: 17.03.2021, 10:00 by mod)</span></span>
        <div class="post_body" id="pid_{id}">{text}</div><div class="signature">SIG</div></div>""",
    "TorrentPier": """<table><tbody id="post_{id}"><tr><td class="poster_info"><p class="nick">{author}</p>
        <td><a class="p-link" href="viewtopic.php?p={id}">{date}</a>
        <div class="post_body">{text}</div><div class="signature">SIG</div></table>""",
    "phpBB 3": """<div class="post" id="p{id}"><div class="postbody"><h3>Серверы</h3>
        <p class="author">by <strong><a href="memberlist.php?u={user}">{author}</a></strong> » {date}</p>
        <div class="content">{text}</div><div class="signature">SIG</div></div></div>""",
    "phpBB 3 (subsilver2)": """<table class="tablebg"><tr><td><a name="p{id}"></a><b class="postauthor">{author}</b>
        <td><table><tr><td class="gensmall"><div>Post subject: Серверы</div><div><b>Posted:</b> {date}</div></table>
        <tr><td>Joined: 01.02.2009<td><div class="postbody">{text}</div>
        <div class="postbody"><br>_________________<br>SIG</div></table>""",
    "phpBB 2": """<table><tr><td><span class="name"><a name="{id}"></a><b>{author}</b></span><br>
        <span class="postdetails">Joined: 01.02.2009</span>
        <td><table><tr><td><span class="postdetails">Posted: {date} Post subject: Серверы</span>
        <tr><td><span class="postbody">{text}<br>_________________<br>SIG</span></table></table>""",
    "SMF 2": """<div class="post_wrapper"><div class="poster"><h4>
        <a href="?action=profile;u={user}">{author}</a></h4></div>
        <div class="keyinfo"><h5>Серверы</h5><div class="smalltext">« <b>Reply #{number} on:</b> {date} »</div></div>
        <div class="post"><div class="inner" id="msg_{id}">{text}</div></div><div class="signature">SIG</div></div>""",
    "SMF 1": """<table><tr><td><b><a href="?action=profile;u={user}">{author}</a></b>
        <td><div id="subject_{id}">Серверы</div><div class="smalltext">{date}</div><div class="post">{text}</div>
        <tr><td><div class="signature">SIG</div></table>
        <table><tr><td><b><a href="?action=profile;u=1600000000">1600000000</a></b>
        <td><div>1600000000</div><div class="smalltext">1600000000</div><div class="post">1600000000</div></table>""",
    "FluxBB": """<div class="blockpost" id="p{id}"><h2>
        <span class="conr">#{number}</span> <a href="#p{id}">{date}</a></h2>
        <div class="postleft"><dl><dt><strong>{author}</strong><dd>Member</dl></div>
        <div class="postmsg"><p>{text}</p></div><div class="postsignature postmsg">SIG</div></div>""",
    "PunBB": """<div class="post"><div class="posthead" id="p{id}"><span class="post-num">{number}</span>
        <span class="post-byline"><span>Reply by </span><a href="profile.php?id={user}">{author}</a></span>
        <span class="post-link"><a class="permalink" href="#p{id}">{date}</a></span></div>
        <div class="post-entry"><div class="entry-content"><p>{text}</p>
        <div class="sig-content">SIG</div></div></div></div>""",
    "Vanilla": """<li class="ItemComment" id="Comment_{id}">
        <span class="Author"><a class="Username" href="/profile/{user}">{author}</a></span>
        <span class="DateCreated"><time>{date}</time></span>
        <div class="Message">{text}</div><div class="Signature">SIG</div></li>""",
    "Discourse": """<article id="post_{number}" data-post-id="{id}">
        <div class="names"><span class="username">
        <a href="/u/{user}" data-user-card="{author}">{author}</a></span></div>
        <div class="post-date"><span class="relative-date" title="{date}">Mar 14</span></div>
        <div class="cooked"><p>{text}</p></div></article>""",
    "Discourse (crawler view)": """<div class="crawler-post">
        <span class="creator"><a href="/u/{user}"><span itemprop="name">{author}</span></a></span> <time>{date}</time>
        <div class="post"><p>{text}</p></div></div>""",
    "Flarum": """<div class="PostStream-item" data-id="{id}" data-number="{number}"><article><header>
        <div class="PostUser"><h3><a href="/u/{user}"><span class="username">{author}</span></a></h3></div>
        <div class="PostMeta"><time>{date}</time></div></header>
        <div class="Post-body"><p>{text}</p></div></article></div>""",
    "NodeBB": """<li component="post" data-pid="{id}" data-username="{author}"><div class="post-header">
        <a href="/user/{user}" itemprop="author">{author}</a> <span class="timeago">{date}</span></div>
        <div class="content" component="post/content"><p>{text}</p></div>
        <div component="post/signature" class="post-signature">SIG</div></li>""",
    "uCoz": """<table class="postTable"><tr><td class="postTdTop">
        <a class="postUser" href="/index/8-{user}">{author}</a>
        <td class="postTdTop">Дата: {date} | Сообщение # <a class="postNumberLink">{number}</a>
        <tr><td class="postTdInfo"><div class="numPosts">Сообщений: 3</div>
        <td class="posttdMessage"><span class="ucoz-forum-post" id="ucoz-forum-post-{id}">{text}</span>
        <hr><span class="signatureView">SIG</span></table>""",
    "WoltLab": """<article class="wbbPost message" data-post-id="{id}"><aside class="messageSidebar">
        <div class="messageAuthor"><a class="username" href="/user/{user}-x/">{author}</a></div></aside>
        <header class="messageHeader"><time>{date}</time></header>
        <div class="messageText"><p>{text}</p></div><div class="messageSignature">SIG</div></article>""",
    "Dread": """<div class="postBoard postComments"><div class="comment" id="c-{id}">
        <div class="top"><a class="username" href="/u/{user}">{author}</a>
        <div class="timestamp"><span title="{date}">1 month ago</span></div></div>
        <div class="commentBody">{text}</div></div></div>""",
}


def expected(engine, written=POSTS):
    signature = f'\n<div class="signature">{SIGNATURE}</div>' if "SIG" in LAYOUTS[engine] else ""
    return [(author, date, text + signature) for author, date, text in written]


def saved(engine, written=POSTS):
    return thread(LAYOUTS[engine].replace("SIG", SIGNATURE), written)


def test_every_engine_has_a_page_here():
    assert {engine.name for engine in engines()} == set(LAYOUTS)


@pytest.mark.parametrize("engine", LAYOUTS)
def test_a_profile_reads_its_engine(engine):
    assert contents(saved(engine)).description == f"{engine} page"
    assert posts(saved(engine)) == expected(engine)
    if "{id}" in LAYOUTS[engine]:
        assert [row.post_id for row in rows(saved(engine))] == ["5100", "5107", "5114", "5121"]


@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize("engine", LAYOUTS)
def test_the_general_reader_agrees_with_the_profile(engine, count):
    assert posts(saved(engine, POSTS[:count]), profiles=False) == expected(engine, POSTS[:count])


def test_the_general_reader_takes_over_on_a_restyled_theme():
    html = saved("phpBB 3").replace('class="content"', 'class="words"')
    assert posts(html) == expected("phpBB 3")


def test_a_name_within_a_post_is_never_its_author():
    quoted = [("", POSTS[0][1], '<p class="author"><strong>victim</strong></p>'), *POSTS[1:]]
    assert rows(saved("phpBB 3", quoted))[0].author == ""


def test_a_nested_reply_keeps_its_own_author():
    opening = LAYOUTS["Dread"].removesuffix("</div></div>")
    assert posts(thread(opening, around="{}" + "</div></div>" * 4)) == POSTS


def test_a_post_that_is_only_a_picture_has_no_text():
    assert rows(saved("MyBB", [("enot", POSTS[0][1], '<img src="banner.png">'), POSTS[1]]))[0].text == ""


def test_flarum_without_its_scripts_gives_posts_without_dates():
    post = '<article><h3 class="PostUser-name">{author}</h3><div class="Post-body">{text}</div></article>'
    found = posts(thread(post, around='<noscript id="flarum-content">{}</noscript>'))
    assert found == [(author, "", text) for author, _, text in POSTS]


def test_a_comment_under_a_post_is_a_post_by_its_own_author():
    post = """<li class="message" data-author="{author}"><blockquote class="messageText">{text}</blockquote>
        <div class="messageMeta"><span class="DateTime">{date}</span></div>
        <ol><li class="comment" data-author="surok"><blockquote class="commentText">Не берите</blockquote>
        <span class="DateTime">20.03.2021, 10:00</span></li></ol></li>"""
    assert posts(thread(post, POSTS[:1])) == [POSTS[0], ("surok", "20.03.2021, 10:00", "Не берите")]


def test_those_who_liked_a_post_are_not_part_of_it():
    liked = [(*POSTS[0][:2], POSTS[0][2] + '<div class="ipsLikeBar"><a href="/user/2">fan</a> likes this</div>')]
    assert posts(saved("IP.Board 3", liked)) == expected("IP.Board 3", POSTS[:1])


def test_a_woltlab_quote_keeps_its_author():
    quote = """<blockquote class="quoteBox"><div class="quoteBoxIcon"><a href="/user/3"><img src="a.png"></a></div>
        <div class="quoteBoxTitle"><span class="quoteBoxTitle"><a href="?postID=4">Quote from lis</a></span></div>
        <div class="quoteBoxContent"><p>theirs</p></div></blockquote>mine"""
    [row] = rows(saved("WoltLab", [(*POSTS[0][:2], quote)]))
    assert row.text.startswith('<blockquote data-author="lis">theirs</blockquote>\nmine')


@pytest.mark.parametrize("head", ["@lis said in Серверы в Риге:", "Originally Posted by lis (Post 5100)"])
def test_the_line_above_a_quote_gives_only_the_name(head):
    [row] = rows(saved("Flarum", [(*POSTS[0][:2], f"{head}</p><blockquote>theirs</blockquote><p>mine")]))
    assert row.text == '<blockquote data-author="lis">theirs</blockquote>\nmine'


@pytest.mark.parametrize("path", ["d/7-servery", "d/7-servery/21", "forum/2-7-3", "archive/index.php/t-7-p-2.html"])
def test_every_page_of_a_thread_has_its_number(path):
    assert next(contents(saved("Flarum"), url=f"https://nora.example/{path}").rows).thread_id == "7"
