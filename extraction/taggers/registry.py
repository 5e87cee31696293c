"""Taggers by name. Each is imported only when used, so a command pays for no library that it does not need."""

from pkgutil import resolve_name

from extraction.errors import InputError
from extraction.taggers.base import Tagger

_CLASSES = {
    "rules": "rules:RuleTagger",
    "dictionary": "dictionary:DictionaryTagger",
    "baseline": "baseline:BaselineTagger",
    "maxent": "maxent:MaxentTagger",
    "crf": "crf:CrfTagger",
    "hybrid-crf": "hybrid_crf:HybridCrfTagger",
    "bilstm-crf": "bilstm_crf:BiLstmCrfTagger",
    "bilstm-cnn-crf": "bilstm_cnn_crf:BiLstmCnnCrfTagger",
    "ldn": "ldn:LdnTagger",
    "elmo-bilstm-cnn": "elmo_bilstm_cnn:ElmoBiLstmCnnTagger",
    "bert-crf": "bert_crf:BertCrfTagger",
    "bert-idcnn-crf": "bert_idcnn_crf:BertIdcnnCrfTagger",
    "cnn": "cnn:CnnTagger",
    "ensemble": "ensemble:EnsembleTagger",
}
TAGGER_NAMES = tuple(_CLASSES)


def tagger_class(name: str) -> type[Tagger]:
    if name not in _CLASSES:
        raise InputError(f"There is no tagger named {name!r}. Choose from {', '.join(TAGGER_NAMES)}.")
    found: type[Tagger] = resolve_name(f"extraction.taggers.{_CLASSES[name]}")
    return found
