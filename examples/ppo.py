"""Masked PPO from sb3-contrib learns to fight on any map. Usage: ppo.py [STEPS] [MAPS] [PAIRS].

It trains on generated battles, and is then tried on others. A place on the menu means nothing by
itself, so one small network scores each action: from its own row, its unit's and its target's.
"""

import sys
from typing import Any

import numpy as np
import sandtable as st
import torch
from sandtable.gymnasium import VectorEnv
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.common.vec_env import VecEnv
from torch import Tensor, nn

RULES = "musket"
LAYOUT = st.Layout(units=24, objectives=6, ground=True)
WIDTH = 48
ACTIONS, UNITS = LAYOUT.columns.actions, LAYOUT.columns.units
LEGAL, UNIT, TARGET = map(ACTIONS.index, ["legal", "unit", "target"])
GROUND = len(st.COLUMNS.actions) - len(ACTIONS)
# Where on the table a thing is says nothing on another map.
BLIND = ["x", "y", "facing_x", "facing_y", "unit", "target", "number"]
SEEN_OF_ACTION, SEEN_OF_UNIT = (
    [place for place, name in enumerate(names) if name not in BLIND]
    for names in (ACTIONS, UNITS)
)


class Scorer(nn.Module):
    """Gives the policy a logit for each action, and the critic a summary of the table."""

    latent_dim_pi, latent_dim_vf = st.MENU_CAP, WIDTH

    def __init__(self) -> None:
        super().__init__()
        facts, unit = LAYOUT.facts, len(SEEN_OF_UNIT)
        table = facts + 2 * unit + len(st.COLUMNS.objectives)
        self.critic = nn.Sequential(nn.Linear(table, WIDTH), nn.ReLU())
        self.actor = nn.Sequential(
            nn.Linear(facts + len(SEEN_OF_ACTION) + 2 * unit - GROUND, WIDTH),
            nn.ReLU(),
            nn.Linear(WIDTH, 1),
        )

    def forward_actor(self, observations: Tensor) -> Tensor:
        facts, units, _, actions = LAYOUT.split(observations)
        games, places = actions[..., LEGAL].nonzero(as_tuple=True)
        action = actions[games, places]

        def row_of(column: int) -> Tensor:
            number = (action[:, column] * LAYOUT.units).round().long()
            row: Tensor = units[games, number - 1] * (number > 0)[:, None]
            return row

        unit, target = row_of(UNIT), row_of(TARGET)
        change = 4 * (action[:, GROUND:] - unit[:, GROUND:])
        rows = [
            unit[:, SEEN_OF_UNIT],
            target[:, SEEN_OF_UNIT],
            action[:, SEEN_OF_ACTION],
        ]
        logits = observations.new_zeros(len(observations), st.MENU_CAP)
        scores = self.actor(torch.cat([facts[games], change, *rows], dim=1))
        logits[games, places] = 4 * scores[:, 0]
        return logits

    def forward_critic(self, observations: Tensor) -> Tensor:
        facts, units, objectives, _ = LAYOUT.split(observations)
        armies = units[..., :2].mT @ units[..., SEEN_OF_UNIT] / 6
        table = torch.cat([facts, armies.flatten(1), objectives.sum(1) / 2], dim=1)
        summary: Tensor = self.critic(table)
        return summary

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        return self.forward_actor(observations), self.forward_critic(observations)


class MenuPolicy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = Scorer()  # type: ignore[assignment]

    def _build(self, lr_schedule: Schedule) -> None:
        super()._build(lr_schedule)
        self.action_net = nn.Identity()


class Games(VecEnv):
    """A `VectorEnv` as Stable-Baselines3 wants it. The step that begins a game has one action."""

    def __init__(self, games: VectorEnv) -> None:
        self.games = games
        spaces = games.single_observation_space, games.single_action_space
        super().__init__(games.num_envs, *spaces)

    def reset(self) -> Any:
        return self.games.reset(seed=1)[0]

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, over, _, _ = self.games.step(self.actions)
        return observations, rewards, over, [{} for _ in over]

    def env_method(self, method_name: str, *_: Any, **__: Any) -> Any:
        return getattr(self.games, method_name)()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.games, attr_name)] * self.games.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.games, attr_name, value)

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self.games.close()


def main(steps: int = 400_000, maps: int = 200, pairs: int = 5) -> None:
    torch.set_num_threads(1)
    battles = [
        st.Scenario(f"random:{RULES}:{seed}") for seed in range(maps + maps // 5)
    ]
    seen, unseen = battles[:maps], battles[maps:]
    learner = MaskablePPO(
        MenuPolicy,
        Games(VectorEnv(seen, "greedy", num_envs=64, shaping=5, layout=LAYOUT)),
        n_steps=64,
        batch_size=512,
        n_epochs=3,
        learning_rate=lambda left: 3e-3 * (0.1 + 0.9 * left),
        gae_lambda=0.9,
        device="cpu",
        seed=1,
    ).learn(steps)

    def ppo(view: st.View) -> int:
        observation = torch.from_numpy(view.observation(LAYOUT))[np.newaxis]
        with torch.no_grad():
            logits = learner.policy.mlp_extractor.forward_actor(observation)[0]
        return int(logits[: view.menu_size].argmax())

    for rival in ["random", "greedy", "doctrine"]:
        agents: list[st.Player] = [ppo, rival]
        results = st.tournament(unseen, agents, pairs=pairs, seed=1879, threads=1)
        scores = [row["score"] for row in results.report["pairings"]]
        # The maps are the sample, so the interval holds for other maps too.
        mean, margin = np.mean(scores), 2 * np.std(scores, ddof=1) / len(scores) ** 0.5
        print(
            f"against {rival}, {mean:.3f} ({mean - margin:.3f} to {mean + margin:.3f})"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
