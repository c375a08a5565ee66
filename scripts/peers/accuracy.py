"""Times PyTorch's way to a validation accuracy. Usage: accuracy.py FOLDER STAGES TARGET"""

import json
import sys
from functools import partial
from pathlib import Path

import chbm
import torch
import torch.nn.functional as F
from chbm import Parameters
from torch import Tensor
from training import Settings, Trainer, prepare, steps
from worker import serve


def accuracy(p: Parameters, samples: Tensor, pairs: Tensor) -> float:
    """Return that of a tied model at its best threshold. Each sample is projected once."""
    responses, gates = samples @ p.wx, (p.wz[:, None] * p.wh).flatten(0, 1)
    inputs = (responses[pairs[:, 0]] * responses[pairs[:, 1]]) @ gates.T
    logits = F.softplus(inputs.view(len(pairs), 2, -1).add_(p.c)).sum(2)
    matched = pairs[(logits[:, 1] - logits[:, 0]).argsort(), 2]
    return (matched.sum() + (1 - 2 * matched).cumsum(0).max()).item() / len(pairs)


def main() -> None:
    version, folder, target = prepare(), Path(sys.argv[1]), float(sys.argv[3])
    stages = []
    for stage in json.loads(sys.argv[2]):
        count, settings = stage["epochs"], Settings(**stage["descent"])
        stages.append((Trainer(folder, settings), steps(settings.generative), count))
    samples, pairs = chbm.read_tensor(folder, "validation-samples"), chbm.read_tensor(folder, "validation-pairs").long()

    @torch.inference_mode()
    def train(variant: str) -> list[float]:
        p, best = stages[0][0].fresh(), 0.0
        for trainer, variants, count in stages:
            for _ in trainer.epochs(p, variants[variant], count):
                if not trainer.settings.generative and (best := max(best, accuracy(p, samples, pairs))) >= target:
                    return [best]
        return [best]

    serve(version, {name: partial(train, name) for name in ("eager", "compiled")})


if __name__ == "__main__":
    main()
