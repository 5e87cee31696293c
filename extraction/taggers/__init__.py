"""One module for each way of finding spans, all behind `base.Tagger`."""
