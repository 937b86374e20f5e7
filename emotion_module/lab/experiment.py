"""The CCCNN paper's live trial, against a running module."""

import itertools
import random
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from emotion_module.core.arrays import Image
from emotion_module.core.names import name_key
from emotion_module.datasets.sample import Sample
from emotion_module.errors import UserError
from emotion_module.evaluation.scores import NO_FACE
from emotion_module.lab.recorder import prompt
from emotion_module.lab.trial_log import Trial, append_trial, read_trials
from emotion_module.labels import VALENCE_OF, VALENCES
from emotion_module.media.playback import play
from emotion_module.robot.messages import attended_face
from emotion_module.robot.ports import FAIL, Message, Network, Stamp

SILENCE_SECONDS, TRIES = 5.0, 10
REACTION_SECONDS = 1.0  # a live person's, which does not count towards the answer
PROMPTS = {
    "positive": "a POSITIVE face of your choice (happy, surprised)",
    "negative": "a NEGATIVE face of your choice (angry, sad, disgusted, afraid)",
    "neutral": "a NEUTRAL face",
}

Seen = list[tuple[float, str]]  # seconds from the prompt, and the label then


def planned_valences(subject: str, count: int) -> list[str]:
    """As balanced as the count allows, and the same for a subject on every run, so it resumes."""
    rng = random.Random(subject)
    return [v for _ in range(count) for v in rng.sample(VALENCES, len(VALENCES))][:count]


def judge(subject: str, name: str, asked: str, seen: Seen, counted_from: float) -> Trial:
    counted = [label for seconds, label in seen if seconds >= counted_from and label != NO_FACE]
    answered = Counter(counted).most_common(1)[0][0] if counted else NO_FACE
    first = next((seconds for seconds, label in seen if label == asked), None)
    reacted = first is not None and answered == asked != "neutral"
    return Trial(subject, name, asked, answered, round(first or 0.0, 3) if reacted else None)


class Experiment:
    def __init__(self, network: Network, module: str, name: str, log: Path) -> None:
        """`module` is the prefix of the module's ports, and `name` of this program's."""
        self._network, self._module, self._name, self._log = network, module, name, log
        self._frame_numbers = itertools.count()
        trials = read_trials(log)
        self._done = {(name_key(trial.subject), trial.trial) for trial in trials}
        self._spellings = {name_key(trial.subject): trial.subject for trial in trials}
        if dict(self._call("status"))["state"] != "running":
            raise UserError(f"{module} is stopped; send it 'start' first")
        self._results = network.open_message_input(f"{name}/emotion:i")
        network.connect(f"{module}/emotion:o", f"{name}/emotion:i", "fast_tcp")

    def run_live(self, subject: str, count: int, rest: float, seconds: float) -> None:
        subject = self._spellings.get(key := name_key(subject), subject)  # it seeds the plan
        trials = enumerate(planned_valences(subject, count), 1)
        to_do = [(n, asked) for n, asked in trials if (key, str(n)) not in self._done]
        if to_do:
            self._call("reset")
        for number, asked in to_do:
            prompt(f"[{number}/{count}] {subject}, look at the robot and relax")
            self._watch(rest)
            prompt(f"    now show {PROMPTS[asked]}")
            seen = self._watch(seconds)
            self._finish(
                judge(subject, str(number), asked, seen, min(REACTION_SECONDS, seconds / 2))
            )

    def run_replay(self, samples: Sequence[Sample], count: int) -> None:
        """As rest precedes a live trial, another, neutral, file of the person precedes each."""
        people: dict[str, list[Sample]] = {}
        for sample in samples:
            people.setdefault(sample.subject or "unnamed", []).append(sample)
        self._become_the_camera()
        for subject, own in people.items():
            for sample in random.Random(subject).sample(own, min(count, len(own))):
                if (name_key(subject), sample.name) in self._done:
                    continue
                self._call("reset")
                rests = [s for s in own if s.subject and s.label == "neutral" and s is not sample]
                if rests:
                    self._show(rests[0])
                seen = self._show(sample)
                self._finish(judge(subject, sample.name, VALENCE_OF[sample.label], seen, 0.0))

    def _finish(self, trial: Trial) -> None:
        append_trial(self._log, trial)
        prompt(f"    {trial.subject}, trial {trial.trial}: {trial.asked}, read as {trial.answered}")

    def _call(self, *command: object) -> Message:
        reply = self._network.call(f"{self._module}/rpc", list(command))
        if reply is None or reply[0] == FAIL:
            raise UserError(f"{self._module}/rpc does not answer; start 'emotion-module run'")
        return reply

    def _next_label(self, frame: Image | None = None) -> str:
        """The answer to this frame, or with none, to the camera's next."""
        stamp = Stamp(next(self._frame_numbers), time.time())
        for _ in range(TRIES):
            if frame is not None:  # again, as a port that is still busy skips a message
                self._camera.write(frame, stamp)
            if message := self._await_result(None if frame is None else stamp.number):
                face = attended_face(message)
                return face["label"] if face else NO_FACE
        raise UserError(
            f"{self._module} sent nothing for {SILENCE_SECONDS:g} s; try 'emotion-module "
            "doctor', then run this again to resume"
        )

    def _await_result(self, frame_number: int | None) -> Message | None:
        until = self._network.now() + SILENCE_SECONDS / TRIES
        while (left := until - self._network.now()) > 0 and (received := self._results.read(left)):
            message, stamp = received
            if frame_number is None or (stamp and stamp.number == frame_number):
                return message
        return None

    def _discard_waiting(self) -> None:
        while self._results.read(0):
            pass

    def _watch(self, seconds: float) -> Seen:
        self._discard_waiting()
        start = self._network.now()
        seen: Seen = []
        while not seen or seen[-1][0] < seconds:
            label = self._next_label()
            seen.append((self._network.now() - start, label))
        return seen

    def _show(self, sample: Sample) -> Seen:
        self._discard_waiting()  # the real camera's frames may have the same numbers
        start = self._network.now()
        seen: Seen = []
        for frame, _ in play(sample.open, self._network.now, time.sleep):
            label = self._next_label(frame)
            seen.append((self._network.now() - start, label))
        return seen

    def _become_the_camera(self) -> None:
        """The module takes its own back when this port closes, however this program ends."""
        port, images = f"{self._name}/image:o", f"{self._module}/image:i"
        self._camera = self._network.open_image_output(port)
        self._call("replay", full_name := self._network.full_name(port))
        deadline = self._network.now() + SILENCE_SECONDS
        while self._network.peers_of(images, "in") != [full_name]:
            if self._network.now() > deadline:
                raise UserError(f"disconnect the camera from {images} to replay")
            time.sleep(0.1)
