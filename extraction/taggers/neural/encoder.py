"""A pretrained transformer as a layer. Fetching one is the only download that training makes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from extraction.errors import InputError
from extraction.taggers.neural.dropout import Dropout
from extraction.taggers.neural.parts import Inputs, Part
from extraction.taggers.sequence.source import Learned

# They all take 512 pieces between two marks, and their attention takes a mask that is added.
_KINDS = ("bert", "camembert", "electra", "roberta", "xlm-roberta")


@contextmanager
def _fetching(encoder: str) -> Iterator[None]:
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(
            f"The encoder {encoder} cannot be loaded. Give --encoder its name on Hugging Face or, when offline, a "
            f"folder with its files. ({str(error).splitlines()[0]})"
        ) from None


def tokenizer_of(encoder: str) -> str:
    with _fetching(encoder):
        kind = transformers.AutoConfig.from_pretrained(encoder, trust_remote_code=False).model_type
        if kind not in _KINDS:
            raise InputError(f"{encoder} is a {kind} model. The encoder must be one of {', '.join(_KINDS)}.")
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(encoder, trust_remote_code=False)
    return str(tokenizer.backend_tokenizer.to_str())


class Encoder(Part):
    """Fine-tuned, it gives its last layer at each token's first piece."""

    def __init__(self, learned: Learned) -> None:
        super().__init__()
        with _fetching(learned["encoder"]):
            self.transformer = transformers.AutoModel.from_pretrained(
                learned["encoder"],
                use_safetensors=True,
                dtype=torch.float32,
                attention_probs_dropout_prob=0.0,
                attn_implementation="eager",  # on a CPU, the fused kernel's backward pass is many times slower
            )
        self.width = self.transformer.config.hidden_size
        # The wider an encoder, the smaller the steps that it can bear.
        self.transformer.learning_rate = 22 / max(self.width, 256) ** 2
        # The table of pieces is most of the weights, and a few posts can only spoil it.
        self.transformer.get_input_embeddings().requires_grad_(False)
        for module in list(self.transformer.modules()):
            if isinstance(getattr(module, "dropout", None), nn.Dropout):
                module.dropout = Dropout(module.dropout.p)

    def forward(self, inputs: Inputs) -> Tensor:
        return self.at_words(self.run(inputs).last_hidden_state, inputs)

    def run(self, inputs: Inputs) -> Any:
        mask = (inputs["real"][:, None, None, :] - 1) * 1e4
        kinds = torch.zeros_like(inputs["pieces"])
        return self.transformer(inputs["pieces"], attention_mask=mask, token_type_ids=kinds, output_hidden_states=True)

    def at_words(self, states: Tensor, inputs: Inputs) -> Tensor:
        return states.gather(1, inputs["firsts"][..., None].expand(-1, -1, self.width))


class FrozenEncoder(Encoder):
    """Used as ELMo is: unchanged, with a learned mix of its layers."""

    def __init__(self, learned: Learned) -> None:
        super().__init__(learned)
        self.transformer.requires_grad_(False)
        self.mix = nn.Parameter(torch.zeros(self.transformer.config.num_hidden_layers + 1))

    def forward(self, inputs: Inputs) -> Tensor:
        layers = torch.stack([self.at_words(states, inputs) for states in self.run(inputs).hidden_states], dim=3)
        return (layers * self.mix.softmax(0)).sum(3)
