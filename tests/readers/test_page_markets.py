import pytest

from extraction.errors import InputError
from tests.readers.saved_pages import POSTS, contents, page, posts, rows, thread

DESCRIPTION = "Dedicated server in Riga. Complaints are ignored, and setup takes one hour."
REVIEW = (
    """<div class="review"><a href="/user/{id}">buyer{id}</a> {date}<p>{text} It was as described, thanks.</p></div>"""
)
CARD = """<div class="card"><h4><a href="/item/{id}">Server plan {number}</a></h4>
    <div>Sold by <a href="/vendor/{user}">{author}</a> (98%)</div><div><b>{number}0</b> USD</div></div>"""


@pytest.mark.parametrize(
    "facts",
    [
        "<table><tr><td>Vendor<td><a href='/v/3'>enot</a> [+62]<tr><td>Category<td>Hosting<tr>"
        "<td>Price<td>80 USD</table>",
        "<dl><dt>Продавец<dd>enot<dt>Категория<dd>Hosting<dt>Цена<dd>80 USD</dl>",
        "<div>Seller: enot (4.9)<br>Category: Hosting<br>Price: 80 USD</div>",
        "<div><b>Sold by:</b> enot <b>Category:</b> Hosting</div><div class='price'><b>80</b> USD</div>",
    ],
)
def test_a_products_page_is_one_post_by_its_vendor(facts):
    product = f"<h2>Riga box</h2>{facts}<h4>Description</h4><div>{DESCRIPTION}</div><div>{{}}</div>"
    [row] = rows(thread(REVIEW, around=product))
    assert (row.author, row.thread_title, dict(row.facts)) == (
        "enot",
        "Riga box",
        {"category": "Hosting", "price": "80 USD"},
    )
    assert row.text.startswith(f"{DESCRIPTION}\n\n")


def test_a_grid_gives_a_post_for_each_product():
    found = [(row.author, row.thread_title, dict(row.facts)["price"]) for row in rows(thread(CARD, POSTS[:2]))]
    assert found == [("enot", "Server plan 1", "10 USD"), ("Old Badger", "Server plan 2", "20 USD")]


def test_related_products_are_not_the_pages_own():
    product = f"<h2>Riga box</h2><div>Vendor: lis<br>Price: $80</div><div>{DESCRIPTION}</div><div>{{}}</div>"
    assert [row.author for row in rows(thread(CARD, around=product))] == ["lis"]


def test_a_seller_named_in_a_forum_post_is_not_its_author():
    post = "<div><div><a href='/user/{user}'>{author}</a> {date}</div><div>{text}</div></div>"
    report = [("enot", POSTS[0][1], "He took the money and vanished.<br>Seller: victim<br>Price: $80"), *POSTS[1:]]
    assert [row.author for row in rows(thread(post, report))] == [author for author, _, _ in POSTS]
    assert [row.author for row in rows(thread(post, report[:1]))] == ["enot"]


def test_prices_in_forum_posts_make_no_grid():
    post = "<div><div><a href='/user/{user}'>{author}</a> <b>Offer</b> {date}</div><div>{text}<br>$5</div></div>"
    assert contents(thread(post)).description == "Forum page of an unknown engine"


def test_a_table_of_products_gives_a_post_for_each():
    row = "<tr><td><a href='/item/{id}'>Server plan {number}</a><td><a href='/v/{user}'>{author}</a><td>{number}0 USD"
    found = rows(thread(row, around="<table><tr><th>Product<th>Vendor<th>Price{}</table>"))
    assert (len(found), found[1].author, found[1].thread_title) == (4, "Old Badger", "Server plan 2")


def test_a_spreadsheet_saved_as_html_is_read_by_its_columns():
    sheet = thread(
        "<tr><td>{id}<td>{author}<td>{date}<td>{text}", around="<table><tr><td>id<td>Автор<td>Дата<td>Текст{}</table>"
    )
    assert contents(sheet).description == "HTML table"
    assert posts(sheet) == POSTS


def test_a_link_in_a_cell_keeps_its_target():
    table = "<table><tr><th>author<th>text<tr><td>enot<td>See <a href='https://shop.example/'>the shop</a></table>"
    assert rows(page(table))[0].text == 'See <a href="https://shop.example/">the shop</a>'


def test_a_forum_with_author_and_message_above_its_posts_is_no_spreadsheet():
    post = "<tr><td><b>{author}</b><br>Member<td><div>{date}</div><div>{text}</div>"
    assert posts(thread(post, around="<table><tr><th>Author<th>Message{}</table>")) == POSTS


def test_a_table_of_threads_is_no_spreadsheet():
    row = (
        "<tr><td><a href='/topic/{id}'>{text} {author}</a><td><a href='/user/{user}'>{author}</a><td>{number}<td>{date}"
    )
    with pytest.raises(InputError, match="list of threads"):
        rows(thread(row, around="<table><tr><th>Topic<th>Author<th>Replies<th>Last post{}</table>"))


def test_an_exchange_rate_is_not_the_price_and_a_title_needs_no_heading():
    html = f"""<div class="rates">BTC $43,210.00</div><div><div class="title">Riga box</div>
        <div><a href="/userinfo?nick=enot">enot</a> [98.5% positive]</div><p>Only 80 USD</p>
        <textarea readonly>{DESCRIPTION}</textarea><textarea readonly>-----BEGIN PGP</textarea></div>"""
    [row] = rows(page(html))
    assert (row.thread_title, row.author, row.text) == ("Riga box", "enot", f"{DESCRIPTION}\n\nPrice: 80 USD")


SHOP = "<link rel='canonical' href='https://boreal.example/store'>"
PLAN = """<div class="plan"><header>VPS-{number}</header><p>{number} GB RAM<br>DMCA ignored</p>
    <div>${number}5.00</div><a href="/cart.php?pid={id}">Order Now</a></div>"""


def test_a_shops_own_product_is_a_post_by_the_site():
    product = f"<div><h1>Riga box</h1><div>$80</div><div>{DESCRIPTION}</div><button>В корзину</button></div>"
    [row] = rows(page(product, SHOP))
    assert (row.author, row.thread_title, row.text) == ("boreal.example", "Riga box", f"{DESCRIPTION}\n\nPrice: $80")


def test_a_shops_plans_are_posts_by_the_site():
    found = rows(thread(PLAN, POSTS[:2], "<h1>Offshore VPS</h1>{}", head=SHOP))
    assert [(row.author, row.thread_title, row.text) for row in found] == [
        ("boreal.example", f"VPS-{number}", f"{number} GB RAM\nDMCA ignored\n\nPrice: ${number}5.00")
        for number in (1, 2)
    ]


def test_a_banner_beside_posts_makes_no_shop():
    banner = "<div><h1>Riga box</h1><div>$80</div><a href='https://boreal.example/'>Order now</a></div>{}"
    post = "<div><div><a href='/user/{user}'>{author}</a> {date}</div><div>{text}</div></div>"
    assert posts(thread(post, around=banner)) == POSTS
