"""Chooses an ensemble's turns by measurement, on sellers that its members were not trained on."""

from extraction.spans import Span
from extraction.taggers.turns import Proposals, Turn, combine
from extraction.training.scoring import score

# A smaller gain is chance.
_LEAST_GAIN = 0.002


def choose_turns(proposals: Proposals, gold: list[list[Span]]) -> list[Turn]:
    """Starts from the best vote among the best members. Then a label goes to the one member that reads it better."""

    def quality(turns: list[Turn]) -> float:
        return score(gold, combine(proposals, turns)).micro.muc_f2

    scores = {member: score(gold, found) for member, found in proposals.items()}
    ranked = sorted(scores, key=lambda member: -scores[member].micro.muc_f2)
    votes = (
        [Turn(ranked[:size], quorum=quorum)] for size in range(1, len(ranked) + 1) for quorum in range(1, size // 2 + 2)
    )
    turns = max(votes, key=quality)
    best = quality(turns)
    specialists = {
        label: max((scores[member].labels[label].muc_f2, member) for member in ranked)
        for label in {span.label for spans in gold for span in spans}
    }
    # As in the thesis, the labels that are read best come first.
    for label, (_, member) in sorted(specialists.items(), key=lambda item: item[::-1], reverse=True):
        *earlier, vote = turns
        handed_over = [*earlier, Turn([member], [label]), vote._replace(unless=[*vote.unless, label])]
        if (reached := quality(handed_over)) >= best + _LEAST_GAIN:
            turns, best = handed_over, reached
    return turns
