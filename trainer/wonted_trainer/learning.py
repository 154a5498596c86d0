"""One step of the optimiser: on the clipped objective, or towards given answers."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor
from torch.optim import AdamW

from .policy import Policy, Tokens

CLIP = 0.2
MAX_GRADIENT_NORM = 1.0
REPLY_TOKENS_AT_ONCE = 1024


@dataclass(frozen=True)
class Example:
    prompt: Tokens
    reply: Tokens


@dataclass(frozen=True)
class Rollout(Example):
    log_probabilities: list[float]
    advantage: float


@dataclass(frozen=True)
class Report:
    loss: float
    clipped: float
    gradient_norm: float


AnExample = TypeVar("AnExample", bound=Example)


def new_optimizer(policy: Policy) -> AdamW:
    adapter = [weight for weight in policy.model.parameters() if weight.requires_grad]
    return AdamW(adapter, weight_decay=0)


def clipped_loss(now: Tensor, before: Tensor, advantage: float) -> tuple[Tensor, int]:
    """The loss summed over tokens of these log-probabilities, and how many were clipped."""
    ratio = (now - before).exp()
    plain = ratio * advantage
    clipped = ratio.clamp(1 - CLIP, 1 + CLIP) * advantage
    return -torch.minimum(plain, clipped).sum(), int((clipped < plain).sum())


def update(policy: Policy, optimizer: AdamW, batch: list[Rollout], rate: float) -> Report:
    def loss_of(rollout: Rollout, now: Tensor) -> tuple[Tensor, int]:
        return clipped_loss(now, now.new_tensor(rollout.log_probabilities), rollout.advantage)

    # Without an advantage a rollout has no gradient, but its tokens still count in the mean.
    with_advantage = [rollout for rollout in batch if rollout.advantage != 0]
    return step(policy, optimizer, with_advantage, loss_of, count_tokens(batch), rate)


def imitate(policy: Policy, optimizer: AdamW, batch: list[Example], rate: float) -> Report:
    return step(policy, optimizer, batch, lambda _, now: (-now.sum(), 0), count_tokens(batch), rate)


def count_tokens(batch: Sequence[Example]) -> int:
    return sum(len(example.reply) for example in batch)


def step(
    policy: Policy,
    optimizer: AdamW,
    batch: list[AnExample],
    loss_of: Callable[[AnExample, Tensor], tuple[Tensor, int]],
    tokens: int,
    rate: float,
) -> Report:
    """Descends the mean loss of `tokens` tokens, gathering its gradient in micro-batches."""
    if not batch:
        return Report(loss=0, clipped=0, gradient_norm=0)
    optimizer.zero_grad()
    total, clipped = 0.0, 0
    for examples in micro_batches(batch):
        scores = score(policy, examples[0].prompt, [example.reply for example in examples])
        losses, clips = zip(*map(loss_of, examples, scores), strict=True)
        loss = torch.stack(losses).sum() / tokens
        loss.backward()
        total += loss.item()
        clipped += sum(clips)

    [adapter] = optimizer.param_groups
    norm = torch.nn.utils.clip_grad_norm_(
        adapter["params"], MAX_GRADIENT_NORM, error_if_nonfinite=True
    )
    adapter["lr"] = rate
    optimizer.step()
    return Report(loss=total, clipped=clipped / tokens, gradient_norm=norm.item())


def micro_batches(batch: list[AnExample]) -> Iterator[list[AnExample]]:
    """Examples that have the same prompt, as many as fit."""
    by_prompt: defaultdict[Tokens, list[AnExample]] = defaultdict(list)
    for example in batch:
        by_prompt[example.prompt].append(example)
    for examples in by_prompt.values():
        size = max(1, REPLY_TOKENS_AT_ONCE // max(len(example.reply) for example in examples))
        for start in range(0, len(examples), size):
            yield examples[start : start + size]


def score(policy: Policy, prompt: Tokens, replies: list[Tokens]) -> list[Tensor]:
    """The log-probability of each token of each reply. The prompt is read once for all."""
    _, cache = policy.forward(policy.tensor([prompt[:-1]]))
    cache.reorder_cache(policy.tensor([0] * len(replies)))
    # Padding on the right needs no mask, because no token looks ahead.
    width = max(map(len, replies))
    rows = policy.tensor([prompt[-1:] + reply + (0,) * (width - len(reply)) for reply in replies])
    logits, _ = policy.forward(rows[:, :-1], cache, keep=width)
    scores = logits.log_softmax(-1).gather(2, rows[:, 1:, None])[..., 0]
    return [row[: len(reply)] for row, reply in zip(scores, replies, strict=True)]
