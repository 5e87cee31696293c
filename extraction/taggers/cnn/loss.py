"""The CRF's loss, on posts that may be only partly labelled."""

import torch
from torch import Tensor
from torch.nn.functional import one_hot, pad
from torchcrf import CRF

# The tag of a token about which nobody has said anything.
UNTOLD = -1
# pytorch-crf steps through a sequence in Python, so a batch is folded into rows of this length.
_ROW = 24
_RULED_OUT = -100


def crf_loss(crf: CRF, emissions: Tensor, tags: Tensor) -> Tensor:
    """Less the log-probability, for each token, of all the paths that agree with the tags that are told."""
    untold, path = tags == UNTOLD, tags.clamp(min=0)
    loss = -_likelihood(crf, emissions, path)
    if not untold.any():
        return loss
    possible = one_hot(path, emissions.shape[1]).bool() | untold[:, None]
    # A span that a person has marked ends where they say.
    possible[1:, 2::2] &= ~(untold[1:] & (tags[:-1] > 0))[:, None]
    # One path's score cancels, which leaves the ratio of the two sums over paths.
    return loss + _likelihood(crf, emissions + _RULED_OUT * ~possible, path)


def _likelihood(crf: CRF, emissions: Tensor, tags: Tensor) -> Tensor:
    spare = -len(tags) % _ROW
    rows = pad(emissions, (0, 0, 0, spare)).view(-1, _ROW, emissions.shape[1])
    answers = pad(tags, (0, spare)).view(-1, _ROW)
    real = (torch.arange(answers.numel(), device=tags.device) < len(tags)).view_as(answers)
    likelihood: Tensor = crf(rows, answers, real, reduction="token_mean")
    return likelihood
