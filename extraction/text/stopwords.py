"""English and Russian function words, as `fold` spells them."""

STOPWORDS = frozenset(
    """
    a about after again all also am an and any are as at be because been before being between both but by can could did
    do does down during each few for from had has have he her here him his how i if in into is it its just me more most
    my no nor not now of off on once only or other our out over own same she should so some such than that the their
    them then there these they this those through to too under until up very was we were what when where which while
    who why will with would you your
    а без более бы был была были было быть в вам вас ведь во вот все всех вы где да даже для до его ее ей если есть еще
    же за здесь и из или им их к как когда кто ли между меня мне мой мы на над нам нас не нет ни но ну о об он она они
    от перед по под после при про с себя со так такой там тем то того тоже только тут ты у уже чем через что чтобы эти
    это этого этот я
    """.split()
)
