"""Masked PPO from sb3-contrib learns both sides of a small battle. Usage: ppo.py [STEPS] [PAIRS].

A place on the menu means nothing by itself, so one small network scores each action's own row.
"""

import sys

import numpy as np
import sandtable as st
import torch
from sandtable.gymnasium import Env
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

SCENARIO = st.Scenario("scruby-outpost")
WIDTH = 32
LEGAL = st.COLUMNS.actions.index("legal")


class Scorer(nn.Module):
    """Gives the policy a logit for each action, and the critic a summary of the table."""

    latent_dim_pi, latent_dim_vf = st.MENU_CAP, WIDTH

    def __init__(self) -> None:
        super().__init__()
        facts, units, objectives, actions = SCENARIO.split(
            torch.zeros(SCENARIO.observation_size)
        )
        self.table = len(facts) + units.numel() + objectives.numel()
        self.critic = nn.Sequential(nn.Linear(self.table, WIDTH), nn.ReLU())
        self.actor = nn.Sequential(
            nn.Linear(len(facts) + actions.shape[1], WIDTH),
            nn.ReLU(),
            nn.Linear(WIDTH, 1),
        )

    def forward_actor(self, observations: Tensor) -> Tensor:
        facts, _, _, actions = SCENARIO.split(observations)
        games, places = actions[..., LEGAL].nonzero(as_tuple=True)
        rows = torch.cat([facts[games], actions[games, places]], dim=1)
        logits = observations.new_zeros(len(observations), st.MENU_CAP)
        logits[games, places] = self.actor(rows)[:, 0]
        return logits

    def forward_critic(self, observations: Tensor) -> Tensor:
        summary: Tensor = self.critic(observations[:, : self.table])
        return summary

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        return self.forward_actor(observations), self.forward_critic(observations)


class MenuPolicy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = Scorer()  # type: ignore[assignment]

    def _build(self, lr_schedule: Schedule) -> None:
        super()._build(lr_schedule)
        self.action_net = nn.Identity()


def main(steps: int = 200_000, pairs: int = 200) -> None:
    torch.set_num_threads(1)
    games = make_vec_env(lambda: Env(SCENARIO, "random", shaping=3), n_envs=32)
    learner = MaskablePPO(
        MenuPolicy,
        games,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        learning_rate=3e-3,
        device="cpu",
        seed=1,
    ).learn(steps)

    def ppo(view: st.View) -> int:
        observation = torch.from_numpy(view.observation())[np.newaxis]
        with torch.no_grad():
            logits = learner.policy.mlp_extractor.forward_actor(observation)[0]
        return int(logits[: view.menu_size].argmax())

    agents: list[st.Player] = [ppo, "random", "greedy", "doctrine"]
    print(
        st.tournament(
            SCENARIO, agents, pairs=pairs, seed=1879, gauntlet=True, threads=1
        )
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
