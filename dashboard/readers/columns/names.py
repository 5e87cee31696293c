"""The names that exports give their columns and keys."""

import re
from functools import lru_cache

# An earlier name beats a later. Names after "?" are used for other things too, so the cells have to bear them out.
# A name may stand under several roles: "thread" is an id or a title, whichever its cells look like.
_NAMES = {
    "text": "posttext postbody postcontent postmessage messagetext messagebody commenttext commentbody replytext "
    "raw cooked bbcode contenthtml bodyhtml texthtml messagehtml contentwithhtmltag text body content message pagetext "
    "selftext flatcontent fulltext originaltext textoriginal rawtext rawcontent textraw textru txt msg com "
    "текст сообщение текстсообщения текстпоста исходныйтекст повідомлення содержание содержимое nachricht mensaje "
    "texto cuerpo texte contenu contenido inhalt treść "
    "? post comment reply answer response review html original texts contents messages comments paragraphs beitrag "
    "пост комментарий коммент ответ отзыв оригинал объявление description productdescription itemdescription info "
    "details desc описание question preview excerpt snippet summary cleantext tweet",
    "translation": "translation translated translatedtext texttranslated texttranslation englishtranslation english "
    "texten textenglish englishtext entext bodyen contenten messageen translatedcontent translatedbody "
    "translatedmessage translationen en перевод переводтекста английский переклад",
    "post_id": "postid idpost messageid idmessage msgid idmsg commentid replyid pid idсообщения idпоста idкомментария "
    "? id oid uuid productid listingid itemid ид идентификатор номерсообщения номерпоста post key no",
    "thread_id": "threadid idthread topicid idtopic tid discussionid conversationid submissionid linkid idтемы "
    "номертемы "
    "threadno threadnumber threadurl topicurl threadlink topiclink ссылканатему ? thread topic тема",
    "thread_title": "threadtitle topictitle threadname topicname threadsubject topicsubject discussiontitle "
    "submissiontitle linktitle названиетемы заголовоктемы title subject heading заголовок назва titel titre título "
    "titulo ? тема thread topic discussion ветка топик thema название topicslug",
    "product": "productname producttitle listingtitle itemname itemtitle product item listing товар наименование "
    "названиетовара title название ? name",
    "vendor": "vendor vendorname seller sellername soldby продавец магазин vendeur shop",
    "author": "author authorname username user poster postername postedby nick nickname screenname handle login member "
    "membername sender sendername commenter createdby автор ник никнейм пользователь имяпользователя имяавтора "
    "никавтора логин отправитель участник юзер користувач нік autor auteur usuario benutzer benutzername pseudo "
    "псевдоним displayname userfullname creator writer ? name from by owner account who имя от кто "
    "authorid userid posterid memberid idmember idauthor iduser senderid fromid owneruserid uid idавтора "
    "idпользователя",
    "date": "datetime timestamp createdat createdutc postedat postdate posttime dateposted postedon datecreated "
    "creationdate createddate createdtime createdon publishedat datepublished dateline postertime sentat date created "
    "posted published датаивремя датавремя датасообщения датапубликации датасоздания дата datum fecha "
    "? time ts when unixtime epoch время когда опубликовано создано добавлено отправлено час zeit data",
    "time": "? time posttime hour время час zeit uhrzeit hora heure",
    "captured": "? scrapedat crawledat scrapedate crawldate scrapetime crawltime datescraped capturedat capturedate "
    "retrievedon retrievedat fetchedat collectedat датасбора датавыгрузки",
    "position": "? postnumber postnum postno postsequence position номервтеме",
    "opens": "? isfirstpost isfirst firstpost isopeningpost isthreadstart",
    "quote": "? quote quotes quoted quotedtext quotetext quotedcontent quotedpost quotedposts blockquote цитата цитаты",
    "quoted_author": "? quotedauthor quoteauthor quoteduser quoteuser quotedusername авторцитаты",
    "signature": "? signature sig usersignature authorsignature usersig подпись підпис",
    "links": "? links urls hrefs outlinks externallinks ссылки",
    "url": "? permalink posturl messageurl url link pageurl href sourceurl threadurl topicurl ссылка адрес",
    "site": "site sitename siteid idsite сайт площадка market marketname marketplace guildname "
    "? forum forumname source форум источник",
}
ROLES = tuple(_NAMES)
WEAK = 1000
# Added to the rank of what belongs to the thread, as "thread_author" does.
OF_THREAD = 2 * WEAK
_RANKS: dict[str, dict[str, int]] = {}
for _role, _names in _NAMES.items():
    for _tier, _group in enumerate(_names.split("?")):
        for _rank, _name in enumerate(_group.split()):
            _RANKS.setdefault(_name, {})[_role] = _tier * WEAK + _rank

# Words that leave a name's meaning as it is, as in "comment_author", "data.body" and "Date (UTC)".
_BEFORE = re.compile(
    r"(?:(?:forum|post|message|msg|comment|reply|answer|review|data|page|web|fields|source|attributes|node|item|product"
    r"|listing|doc|meta|metadata|op|opening|original|main|thread|topic|submission|question|first post) )"
)
_AFTER = re.compile(
    r" (?:utc|gmt|msk|мск|iso|str|string|raw|rendered|value|plain|text|original|ru|rus|unix|unixtime|сообщения|поста"
    r"|комментария|отзыва|ответа"
    r"|(?:(?:profile|info|details|account|data) )?(?:username|login|nickname|nick|display name|screen name|name))$"
)
_THREAD_WORDS = ("thread ", "topic ", "submission ", "first post ", "op ", "question ", "original ")
# What tells the role of a name that is not listed, such as "Date of writing".
_TELLING = {
    "translation": r"translat|перевод",
    "author": r"^(?:user|author|poster|member) ?(?:full|display|screen|nick|real)? ?(?:name|nick|login|handle)$",
    "date": r"\b(?:date|time|timestamp|дата|время)\b",
    "thread_title": r"^(?:page|conversation|article|forum thread) (?:title|subject)$",
    "text": r"\b(?:text|body|content|текст)\b",
}
_NEVER_GUESSED = re.compile(
    r"join|regist|edit|updat|modif|last|scrap|crawl|birth|quot|parent|reply to|rank|role|group|status|label|categor|tag"
    r"|lang|sentiment|class|type|forum|board|section|locat|countr|city|mail|pass|hash|\bip\b|avatar|bio|about|address"
    r"|count|view|like|score|rating|reput|posts|replies|\bage\b|phone|регистр|измен|раздел|категор|статус|город|адрес"
)


@lru_cache(maxsize=4096)
def words_of(name: str) -> str:
    spaced = re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])", " ", name[:80])
    return " ".join(re.findall(r"[^\W_]+", spaced.lower().replace("ё", "е")))


@lru_cache(maxsize=4096)
def roles_of(name: str) -> dict[str, int]:
    """What a column of this name may be, each with a rank: the lower the likelier, and from `WEAK` on doubtful."""
    found: dict[str, int] = {}
    words, cost = words_of(name), 0
    if "@" in name or len(name) > 80:
        return found
    while words:
        bare = _AFTER.sub("", words)
        for spelling, further in ((words, 0), (bare, 50)):
            for role, rank in _RANKS.get(spelling.replace(" ", ""), {}).items():
                if not (further and role == "author" and words.endswith(" text")):
                    found.setdefault(role, rank + cost + further)
        # "thread id" is not also an id, nor "user name" a product's name.
        if words.replace(" ", "") in _RANKS or not (before := _BEFORE.match(words)):
            break
        words, cost = words[before.end() :], cost + (OF_THREAD if before[0] in _THREAD_WORDS else 100)
    if found or "." in name.strip(".") or not may_be_guessed(name):
        return found
    return next(({role: WEAK + 500} for role, word in _TELLING.items() if re.search(word, words_of(name))), {})


def may_be_guessed(name: str) -> bool:
    """False for a name that shows its column to be something else, such as "join_date"."""
    return not _NEVER_GUESSED.search(words_of(name))
