"""Sets sellers who ignore abuse apart from ordinary hosts, by their own words alone.

Anonymity, an offshore location and payment in coins count for nothing: privacy hosts offer them too.
"""

import re
from typing import NamedTuple

from dashboard.claims import Claim, Profile, is_current
from dashboard.complaints import HEEDED, IGNORED, TOLERATED, attitude
from dashboard.lexicon.terms import CaseTerms
from extraction.values.stance import ALLOWED, FORBIDDEN

BULLETPROOF, LENIENT, ORDINARY, UNSTATED = "bulletproof", "lenient", "ordinary", "unstated"
LEVELS = {
    BULLETPROOF: "Advertises as bulletproof",
    LENIENT: "Tolerates some abuse",
    ORDINARY: "Forbids abuse",
    UNSTATED: "States no policy",
}

SAYS_SO, IGNORES, ALLOWS_CRIME = "Calls it bulletproof", "Ignores complaints", "Allows criminal uses"
IGNORES_SOME, ALLOWS_SOME = "Lenient on some complaints", "Allows uses that most hosts forbid"
DENIES, ACTS, FORBIDS = "Says it is not bulletproof", "Acts on complaints", "Forbids abuse"
_FOR = (SAYS_SO, IGNORES, ALLOWS_CRIME, IGNORES_SOME, ALLOWS_SOME)
_AGAINST = (DENIES, ACTS, FORBIDS)

_ATTITUDES = {IGNORED: IGNORES, TOLERATED: IGNORES_SOME, HEEDED: ACTS}
# The terms whose English name does not tell an attitude to complaints.
_TERMS = {
    "abuse-resistant": SAYS_SO,
    "no cooperation with authorities": IGNORES,
    "relocation on complaint": IGNORES_SOME,
    "fast-flux": IGNORES_SOME,
    "abuse complaints acted on": ACTS,
    "cooperates with authorities": ACTS,
}
# No lawful host allows these, whatever its country.
_CRIMES = frozenset(
    "spam;spamvertised sites;phishing;bank phishing;malware;trojans;banking trojans;remote access trojans;stealers;"
    "keyloggers;spyware;loaders;ransomware;exploits;fake antivirus;botnets;command and control;stolen logs;brute force;"
    "DDoS;stressers;amplification attacks;carding;card shops;skimming;fraud;scams;SMS fraud;fake shops;crypto drainers;"
    "money mules;money laundering;identity theft;stolen data;forged documents;child abuse material;drugs;weapons;"
    "darknet markets;terrorism;extortion".split(";")
)
# Ordinary hosts allow these where they are lawful.
_LAWFUL = frozenset(
    "adult;gambling;betting;lotteries;mining;torrents;Tor exit nodes;redirects;multi-level marketing;IPTV;bulk mail;"
    "traffic distribution;open proxies;movie sites".split(";")
)
_WORD = r"(?:bullet[ -]?proof|[ао]буз\w{0,2}[ -]?(?:устойчив|стойк)\w*)"
_BULLETPROOF = re.compile(_WORD, re.IGNORECASE)
_NOT_BULLETPROOF = re.compile(rf"\b(?:non|not|no|не|без)[ -]?(?:an? )?{_WORD}|{_WORD}\W+(?:no|нет)$", re.IGNORECASE)


class Sign(NamedTuple):
    ground: str
    label: str
    claim: Claim


class Indicator(NamedTuple):
    level: str
    signs: list[Sign]
    counter_signs: list[Sign]

    @property
    def name(self) -> str:
        return LEVELS[self.level]


def indicator(profile: Profile, terms: CaseTerms) -> Indicator:
    """Makes no query, so it can run for every provider of a case."""
    renamed = {terms.name("content", term): term for term in _CRIMES | _LAWFUL}
    found = [
        Sign(ground, label, claim)
        for label in ("service", "service_detail", "content")
        for claim in profile.get(label, [])
        if is_current(claim) and (ground := _ground(label, claim, renamed.get(claim["value"], claim["value"]), terms))
    ]
    signs = [sign for ground in _FOR for sign in found if sign.ground == ground]
    counter_signs = [sign for ground in _AGAINST for sign in found if sign.ground == ground]
    return Indicator(_level(signs, counter_signs), signs, counter_signs)


def _ground(label: str, claim: Claim, term: str, terms: CaseTerms) -> str | None:
    """`term` is the claim's value by the name that Hostscope ships, should the case have renamed it."""
    if label == "content":
        stance = claim["details"].get("stance")
        if claim["value"] not in terms.abuse or term in _LAWFUL:
            return None
        if stance == ALLOWED:
            return ALLOWS_CRIME if term in _CRIMES else ALLOWS_SOME
        return FORBIDS if stance == FORBIDDEN else None
    if all(_NOT_BULLETPROOF.search(words) for words in claim["originals"]):
        return DENIES
    if _BULLETPROOF.search(term):
        return SAYS_SO
    return _TERMS.get(term) or (_ATTITUDES.get(attitude(term) or "") if label == "service_detail" else None)


def _level(signs: list[Sign], counter_signs: list[Sign]) -> str:
    grounds = [sign.ground for sign in signs]
    # One use may be a misread rule, so it takes two to make the charge.
    strong = SAYS_SO in grounds or IGNORES in grounds or grounds.count(ALLOWS_CRIME) > 1
    if strong and not any(sign.ground == DENIES for sign in counter_signs):
        return BULLETPROOF
    return LENIENT if signs else ORDINARY if counter_signs else UNSTATED
