"""The default method's policies: from a text's chances to its labels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridx.labelling.arrays import Mask, Scores
from gridx.labelling.evidence import Chances
from gridx.labelling.label_space import LabelSpace, goal_of
from gridx.records import Policy, Role


class Floors(NamedTuple):
    """The least chance at which a label is given."""

    discloses: float
    discusses: float
    discusses_general: float
    """Much of a report touches on its governance or its reporting, so that has to be clearer."""
    on_topic: float
    goal: float


FLOORS: dict[Policy, Floors] = {
    "conservative": Floors(discloses=0.4, discusses=0.6, discusses_general=0.7, on_topic=0.45, goal=0.25),
    "permissive": Floors(discloses=0.15, discusses=0.3, discusses_general=0.5, on_topic=0.25, goal=0.25),
}
_MOST_DISCUSSED = 3
# Below this, keeping to its own goal made a label wrong more often than right on the held-out reports.
_CLEAR_GOAL = 0.8


def choose(chances: Chances, row: int, topics: NDArray[np.intp], floors: Floors) -> dict[int, Role]:
    """By column: all that a text discloses, what it clearly discusses, and the nearest code of each other topic.

    `topics` numbers each column's topic, which 102-5:2025 shares with 305-7. A general disclosure has -1.
    """
    discusses, on_topic, is_topic = chances.discusses[row], chances.on_topic[row], topics >= 0
    disclosed = chances.discloses[row] >= floors.discloses
    roles: dict[int, Role] = dict.fromkeys(np.flatnonzero(disclosed).tolist(), "discloses")

    def likeliest(among: Mask, count: int) -> dict[int, Role]:
        return dict.fromkeys(sorted(np.flatnonzero(among).tolist(), key=lambda at: -discusses[at])[:count], "discusses")

    roles |= likeliest(is_topic & ~disclosed & (discusses >= floors.discusses), _MOST_DISCUSSED)
    if not disclosed[~is_topic].any():
        roles |= likeliest(~is_topic & (discusses >= floors.discusses_general), 1)
    for topic in sorted(set(topics[is_topic & (on_topic >= floors.on_topic)]) - set(topics[list(roles)])):
        [nearest] = likeliest(topics == topic, 1)
        if on_topic[nearest] >= floors.on_topic:
            roles[nearest] = "discusses"
    return roles


def borne_out_target(id_: str, own_goal: int | None, goals: Scores, cosines: Scores, space: LabelSpace) -> str | None:
    """Of the targets that GRI links to a disclosure, the nearest one of the goal that the text best fits.

    A text on several subjects fits several goals, and then each disclosure keeps to its own.
    """
    every_goal = list(space.goal_columns)

    def support(target: str) -> tuple[bool, float, float]:
        chance = goals[every_goal.index(goal_of(target))]
        return goal_of(target) == own_goal and chance >= _CLEAR_GOAL, chance, cosines[space.sdgs.index(target)]

    return max(space.links[id_], key=support, default=None)
