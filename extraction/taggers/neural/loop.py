"""The one training loop."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel

from extraction.taggers.base import Training

Step = TypeVar("Step")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_WARM_UP = 0.05
_DECAY = 0.05
_QUIET_SECONDS = 30
_LARGE = 3_000_000


class Schedule(NamedTuple):
    epochs: int
    rate: float
    # The final weights are the mean of those after each of the last so many epochs.
    averaged_epochs: int = 1


def optimise(
    network: nn.Module,
    draw_epoch: Callable[[], Sequence[Step]],
    loss_of: Callable[[Step], Tensor],
    schedule: Schedule,
    training: Training,
) -> None:
    halved = _gains_from_half_precision(network)
    network.to(DEVICE).train()
    groups = [
        # At a high rate the usual decay would wear down what has been learned before.
        {"params": weights, "peak": rate, "weight_decay": _DECAY * min(1, schedule.rate / rate)}
        for rate, weights in _by_rate(network, schedule.rate).items()
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    mean = AveragedModel(network) if schedule.averaged_epochs > 1 else None
    for epoch in range(schedule.epochs):
        steps, total, reported = draw_epoch(), 0.0, time.monotonic()
        for number, step in enumerate(steps, 1):
            done = (epoch + number / len(steps)) / schedule.epochs
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(done / _WARM_UP, 1.01 - done)
            with torch.autocast(DEVICE, torch.bfloat16, enabled=halved):
                loss = loss_of(step)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            total += loss.item()
            training.progress(done)
            if number == len(steps) or time.monotonic() - reported > _QUIET_SECONDS:
                training.report(f"Epoch {epoch + 1} of {schedule.epochs}, {done:.0%} done: loss {total / number:.3f}")
                reported = time.monotonic()
        if mean and epoch >= schedule.epochs - schedule.averaged_epochs:
            mean.update_parameters(network)
    if mean:
        network.load_state_dict(mean.module.state_dict())
    network.cpu().eval()


def _gains_from_half_precision(network: nn.Module) -> bool:
    """For a large network it is twice as fast where the hardware has it, and many times slower where it has not."""
    has_it = torch.cuda.is_bf16_supported() if DEVICE == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return has_it and sum(weight.numel() for weight in network.parameters()) > _LARGE


def _by_rate(network: nn.Module, usual: float) -> dict[float, list[nn.Parameter]]:
    """A pretrained part names a `learning_rate` of its own."""
    own = {
        weight: vars(part)["learning_rate"]
        for part in network.modules()
        if hasattr(part, "learning_rate")
        for weight in part.parameters()
    }
    groups: dict[float, list[nn.Parameter]] = {}
    for weight in network.parameters():
        if weight.requires_grad:
            groups.setdefault(own.get(weight, usual), []).append(weight)
    return groups
