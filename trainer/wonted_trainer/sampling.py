"""Writes replies, several at once, reading each distinct prompt once."""

from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn.functional import pad
from transformers import Cache, StaticCache

from .policy import Policy, Tokens

REPLIES_AT_ONCE = 32

State = tuple[Tensor, Cache, Tensor]
"""The next token's logits, the cache and its mask, with a row for each prompt."""


@dataclass
class Reply:
    tokens: list[int] = field(default_factory=list)
    log_probabilities: list[float] = field(default_factory=list)


def sample(
    policy: Policy, prompts: list[Tokens], temperature: float, max_tokens: int, seed: int
) -> list[Reply]:
    torch.manual_seed(seed)
    replies = [Reply() for _ in prompts]
    # Equal prompts fall into one batch, and so do those that need little padding.
    order = sorted(range(len(prompts)), key=lambda index: (len(prompts[index]), prompts[index]))
    for start in range(0, len(order), REPLIES_AT_ONCE):
        batch = order[start : start + REPLIES_AT_ONCE]
        room = min(max_tokens, policy.context - len(prompts[batch[-1]]))
        state = prefill(policy, [prompts[index] for index in batch], room)
        decode(policy, [replies[index] for index in batch], state, temperature, room)
    return replies


@torch.no_grad()
def prefill(policy: Policy, prompts: list[Tokens], max_tokens: int) -> State:
    distinct = list(dict.fromkeys(prompts))
    width = max(map(len, distinct))
    tokens = policy.tensor([(0,) * (width - len(prompt)) + prompt for prompt in distinct])
    mask = policy.tensor([[0] * (width - len(prompt)) + [1] * len(prompt) for prompt in distinct])
    # A cache that grows is copied whole for every token, which only a single reply can afford.
    fixed = StaticCache(policy.model.config, width + max_tokens) if len(prompts) > 1 else None
    logits, cache = policy.forward(tokens, fixed, mask)
    rows = policy.tensor([distinct.index(prompt) for prompt in prompts])
    cache.reorder_cache(rows)
    return logits[rows], cache, mask[rows]


@torch.no_grad()
def decode(
    policy: Policy,
    replies: list[Reply],
    state: State,
    temperature: float,
    max_tokens: int,
) -> None:
    logits, cache, mask = state
    for remaining in reversed(range(max_tokens)):
        log_probabilities = logits[:, -1].log_softmax(-1)
        tokens = choose(log_probabilities, temperature)
        chosen = log_probabilities.gather(1, tokens)
        for reply, [token], [value] in zip(replies, tokens.tolist(), chosen.tolist(), strict=True):
            reply.tokens.append(token)
            reply.log_probabilities.append(value)

        going = [
            row for row, reply in enumerate(replies) if reply.tokens[-1] not in policy.end_of_turn
        ]
        if not going or not remaining:
            return
        if len(going) < len(replies):
            replies, tokens, mask = [replies[row] for row in going], tokens[going], mask[going]
            cache.reorder_cache(policy.tensor(going))
        mask = pad(mask, (0, 1), value=1)
        logits, cache = policy.forward(tokens, cache, mask)


def choose(log_probabilities: Tensor, temperature: float) -> Tensor:
    if temperature == 0:
        return log_probabilities.argmax(-1, keepdim=True)
    # One random number for each row, where torch.multinomial draws one for each token it knows.
    cumulative = (log_probabilities / temperature).softmax(-1).cumsum(-1)
    total = cumulative[:, -1:]
    return torch.searchsorted(cumulative, torch.rand_like(total) * total)
