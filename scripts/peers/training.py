"""Times an epoch of the Gated CHBM in PyTorch. Usage: training.py FOLDER SETTINGS"""

import json
import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import chbm
import torch
import torch.nn.functional as F
from chbm import Draws, Parameters
from torch import Tensor
from worker import serve

Step = Callable[..., tuple[Tensor, Parameters]]

# Pairs are gathered, and random numbers drawn, for this many at once. That
# saves calls, and still fits in cache.
CHUNK = 2000


@dataclass(frozen=True)
class Settings:
    generative: bool
    batch: int
    rate: float
    decay: float
    input_noise: float


class Adam:
    """The kernel of AdamW(fused=True), without the optimiser's overhead in Python."""

    def __init__(self, p: Parameters, decay: float) -> None:
        self.count = torch.zeros(())
        self.groups = []
        for part, part_decay in ((slice(0, 4), decay), (slice(4, 8), 0.0)):
            params = [t for t in p[part] if t is not None]
            first, second = ([torch.zeros_like(t) for t in params] for _ in range(2))
            self.groups.append((part, part_decay, params, first, second, [self.count] * len(params)))

    def step(self, gradient: Parameters, rate: float) -> None:
        self.count += 1
        for part, decay, params, first, second, counts in self.groups:
            torch._fused_adamw_(
                params, [t for t in gradient[part] if t is not None], first, second, [], counts,
                lr=rate, beta1=0.9, beta2=0.999, weight_decay=decay, eps=1e-8, amsgrad=False, maximize=False,
            )  # fmt: skip


class Trainer:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self.settings = settings
        self.start = chbm.read_parameters(folder, "")
        self.samples = chbm.read_tensor(folder, "samples")
        pairs = chbm.read_tensor(folder, "pairs").long()
        self.pairs, self.z = pairs[:, :2], F.one_hot(pairs[:, 2]).float()

    def batches(self) -> Iterator[tuple[Tensor, ...]]:
        """Yield x, y and z, shuffled and swapped at random, and any Draws."""
        s = self.settings
        pairs = torch.where(torch.rand(len(self.pairs), 1) < 0.5, self.pairs, self.pairs.flip(1))
        for chunk in torch.randperm(len(pairs)).split(CHUNK):
            x, y = (self.samples.index_select(0, side) for side in pairs[chunk].T)
            if s.input_noise > 0:
                x.add_(torch.randn_like(x), alpha=s.input_noise)
                y.add_(torch.randn_like(y), alpha=s.input_noise)
            columns = [x, y, self.z[chunk]]
            if s.generative:
                n, hidden = len(chunk), len(self.start.c)
                columns += Draws(torch.randn_like(x), torch.randn_like(y), torch.rand(n, hidden), torch.rand(n, 1))
            yield from zip(*(column.split(s.batch) for column in columns))

    def epochs(self, p: Parameters, step: Step, count: int) -> Iterator[float]:
        """Train p for so many epochs, and yield the mean loss of each."""
        s = self.settings
        adam, each = Adam(p, s.decay), len(self.pairs) // s.batch
        for epoch in range(count):
            losses = []
            for done, (x, y, z, *draws) in enumerate(self.batches(), epoch * each):
                if s.generative:
                    loss, gradient = step(p, x, y, z, Draws(*draws), random.choice(chbm.ORDERS))
                else:
                    loss, gradient = step(p, x, y, z)
                adam.step(gradient, s.rate * (1 - done / (count * each)))
                losses.append(loss)
            yield torch.stack(losses).mean().item()

    def fresh(self) -> Parameters:
        return Parameters(*(t if t is None else t.clone() for t in self.start))


def compiled(step: Step) -> Step:
    # The C++ wrapper takes Python out from between the kernels.
    return torch.compile(step, fullgraph=True, dynamic=False, options={"cpp_wrapper": True, "size_asserts": False})


def compiled_generative() -> Step:
    """Compile three of the six orders. The others are their mirror images."""

    @compiled
    def sweep(
        p: Parameters, x: Tensor, y: Tensor, z: Tensor, draws: Draws, order: str
    ) -> tuple[Tensor, Tensor, Parameters]:
        gradient, _, model = chbm.contrast(p, x, y, z, draws, order)
        return F.mse_loss(model.x, x), F.mse_loss(model.y, y), gradient

    mirror = {"yxz": "xyz", "yzx": "xzy", "zyx": "zxy"}

    def step(p: Parameters, x: Tensor, y: Tensor, z: Tensor, draws: Draws, order: str) -> tuple[Tensor, Parameters]:
        if order not in mirror:
            return sweep(p, x, y, z, draws, order)[1:]
        loss, _, gradient = sweep(p.mirrored(), y, x, z, draws, mirror[order])
        return loss, gradient.mirrored()

    return step


def steps(generative: bool) -> dict[str, Step]:
    """The first round, which compiles, is not counted."""
    if generative:
        return {"eager": chbm.generative, "compiled": compiled_generative()}
    return {"eager": chbm.discriminative, "compiled": compiled(chbm.discriminative)}


def prepare() -> str:
    """Set PyTorch up, and return its version."""
    torch.manual_seed(1)
    random.seed(1)
    torch.set_flush_denormal(True)
    return f"PyTorch {torch.__version__}"


def main() -> None:
    version, settings = prepare(), Settings(**json.loads(sys.argv[2]))
    trainer = Trainer(Path(sys.argv[1]), settings)

    @torch.inference_mode()
    def epoch(step: Step) -> list[float]:
        return list(trainer.epochs(trainer.fresh(), step, 1))

    serve(version, {name: partial(epoch, step) for name, step in steps(settings.generative).items()})


if __name__ == "__main__":
    main()
