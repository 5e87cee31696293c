"""A gated, dilated CNN with a CRF layer, over frozen subword vectors and what the rules and lexicons found.

`features`, `subwords`, `decoding` and `tagger` serve. `network`, `fitting` and `pretrained` need torch.
"""

from extraction.taggers.cnn.tagger import CnnTagger

__all__ = ["CnnTagger"]
