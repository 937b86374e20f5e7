"""Scripted people, played through the whole policy with no image."""

import math

from support import changes

from emotion_module.behavior.decider import Decider
from emotion_module.behavior.person import Sight
from emotion_module.behavior.policy import Policy
from emotion_module.core.timeline import Timeline
from emotion_module.labels import EMOTIONS, group_by_valence
from emotion_module.results import Reading

MAPPING = {"positive": "hap", "negative": "ang", "neutral": "neu"}
USUAL_REST = {"happiness": -7, "anger": -5}


def face(
    identity=1, size=50, mouth_moves=False, obscured=False, readable=True, facing=True, **odds
):
    """Each emotion is given as its log-odds against neutral."""
    weights = {e: math.exp((USUAL_REST | odds).get(e, -12)) for e in EMOTIONS} | {"neutral": 1}
    emotions = {e: weight / sum(weights.values()) for e, weight in weights.items()}
    reading = Reading(group_by_valence(emotions), emotions)
    return Sight(identity, size, reading, mouth_moves, obscured, readable, facing)


RESTING, SMILING, FROWNING = face(), face(happiness=4), face(anger=4)
FAINT_SMILE = face(happiness=-2)


class Robot:
    def __init__(self, fps=30, **policy):
        self.decider = Decider(Policy(**policy), MAPPING)
        self.fps, self.time, self._timeline = fps, 0.0, Timeline()
        self.decisions, self.remembers = [], True

    def sees(self, seconds, *sights):
        """The decisions for these seconds."""
        start = len(self.decisions)
        for frame in range(max(round(seconds * self.fps), 1)):
            if frame % 3 == 0:  # a face that does not change is read in every third frame
                sights = [sight._replace() for sight in sights]
            moment = self._timeline.advance(self.time)
            self.decisions.append(
                self.decider.decide(
                    sights, range(10 * self.remembers) or [s.id for s in sights], moment
                )
            )
            self.time += 1 / self.fps
        return self.decisions[start:]

    def shows(self, seconds, *sights):
        """The expressions of these seconds, each change once."""
        return changes([decision.expression for decision in self.sees(seconds, *sights)])

    def attends(self, seconds, *sights):
        return changes([decision.attended for decision in self.sees(seconds, *sights)])

    def delay(self, expression, *sights):
        """Seconds from the first frame of these sights to the one that gets this expression."""
        return [d.expression for d in self.sees(5, *sights)].index(expression) / self.fps


def after_rest(fps=30, seconds=3, sight=RESTING, **policy):
    robot = Robot(fps, **policy)
    assert robot.shows(seconds, sight) == ["neu"]
    return robot
