"""Dropout that is cheap on a CPU."""

import torch
from torch import Tensor, nn


class Dropout(nn.Module):
    """Cuts its masks from one long random strip: on a CPU, drawing fresh ones costs as much as the convolutions."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.p = rate  # torch's name for it, which transformers reads
        self.strip = torch.empty(0)

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or not self.p:
            return x
        if len(self.strip) < 2 * x.numel() or self.strip.dtype != x.dtype:
            self.strip = ((torch.rand(4 * x.numel(), device=x.device) > self.p) / (1 - self.p)).to(x.dtype)
        start = int(torch.randint(len(self.strip) - x.numel(), ()))
        return x * self.strip[start : start + x.numel()].view(x.shape)
