"""From a frame to the robot's expression. Every interface goes through here."""

import itertools
from collections.abc import Callable, Collection
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from emotion_module.behavior.decider import Decider
from emotion_module.behavior.person import Sight, Verdict
from emotion_module.behavior.policy import Policy
from emotion_module.behavior.response import Schedule
from emotion_module.config.mappings import read_mapping
from emotion_module.config.opened_files import OpenedFiles
from emotion_module.config.resolver import resolve, shipped_model
from emotion_module.config.settings import NONE, Settings, canonical_key
from emotion_module.config.stored_session import find_session, read_yoke
from emotion_module.core.arrays import MAX_FRAME_SIDE, Box, Image
from emotion_module.core.timeline import Timeline
from emotion_module.errors import UserError, unknown_name
from emotion_module.labels import EXPRESSIONS
from emotion_module.recognizers.both import BothRecognizer
from emotion_module.recognizers.cccnn.recognizer import CccnnRecognizer
from emotion_module.recognizers.facs.recognizer import FacsRecognizer
from emotion_module.recognizers.protocol import FaceReader, Recognizer
from emotion_module.results import Event, Face, Result
from emotion_module.vision.detectors import DETECTORS
from emotion_module.vision.finder import Finder
from emotion_module.vision.follower import Follower, Sighting
from emotion_module.vision.likeness import Likeness
from emotion_module.vision.mouth import MouthWatcher
from emotion_module.vision.track import Track
from emotion_module.vision.view import View
from emotion_module.vision.watcher import Limits, Watcher

# How the file that a setting names is opened, and which each recogniser reads; the first decides.
OPENERS: dict[str, Callable[[Path], Any]] = {
    "model": CccnnRecognizer,
    "units": lambda table: FacsRecognizer(shipped_model("shape"), table),
    "mapping": read_mapping,
}
PARTS_OF = {"cccnn": ("model",), "facs": ("units",), "both": ("model", "units")}


class Holds(NamedTuple):
    show: str | None
    attend: int | None
    participant: int | None


class Pipeline:
    """Takes any setting by name: `Pipeline(recognizer="facs")`. It is not thread-safe."""

    def __init__(self, settings: Settings | None = None, **values: Any) -> None:
        # OpenCV's pool spends more on waking and spinning than these small images take.
        cv2.setNumThreads(1)
        cv2.ipp.setUseIPP(False)  # it asks what the processor is at each call, which a VM traps
        if not isinstance(settings, Settings | None):
            raise UserError(
                f"give settings by name, or as a Settings, not as {type(settings).__name__}"
            )
        settings = (settings or Settings()).changed(values)
        self._follower = Follower(shipped_model("follower"))
        self._likeness = Likeness(shipped_model("likeness"))
        self._ids = itertools.count(1)
        self._opened = OpenedFiles(OPENERS)
        named = [key for key in OPENERS if settings.value(key) != Settings().value(key)]
        self._adopt(settings, ["recognizer", "detector", "mapping", "yoke", *named])
        self.reset()

    def reset(self, keep_counting: bool = False) -> None:
        """Forgets everyone, and their resting faces. With `keep_counting` it is the same stream."""
        if not keep_counting:
            self._ids, self._timeline = itertools.count(1), Timeline()
            self._decider = Decider(self._policy, self._opened["mapping"])
            self._decider.response.replay(self._yoke)
        self._decider.forget_everyone()
        self._watcher = Watcher(self._finder, self._likeness, self._ids)
        self._readers: dict[int, _Reader] = {}

    def configure(self, **values: Any) -> None:
        """Changes settings between frames. After an error, nothing has changed."""
        settings, keys = self.settings.changed(values), set(map(canonical_key, values))
        was_deciding, deciding = (PARTS_OF[s.recognizer][0] for s in (self.settings, settings))
        self._adopt(settings, keys)
        self._watcher.finder = self._finder
        self._decider.policy, self._decider.mapping = self._policy, self._opened["mapping"]
        if keys & {"recognizer", *PARTS_OF[settings.recognizer]}:
            self._readers.clear()
        if deciding in keys or deciding != was_deciding:
            self._decider.forget_readings()
        if keys & {"response", "yoke"}:
            self._decider.response.replay(self._yoke)

    def calibrate(self) -> int:
        """Takes the next moments as the rest of everyone in view. Returns how many they are."""
        return self._decider.calibrate()

    def show(self, expression: str | None) -> None:
        """Holds the robot's face, or with None gives it back."""
        if expression is not None and expression not in EXPRESSIONS:
            raise unknown_name("expression", expression, EXPRESSIONS)
        self._decider.response.held = expression

    def attend(self, person: int | None) -> None:
        """Stays with this id, however long they are away, or with None lets `attention` choose."""
        known = [track.id for track in self._watcher.tracker.tracks]
        if person is not None and person not in known:
            others = f"choose from {' '.join(map(str, known))}" if known else "nobody is in view"
            raise UserError(f"nobody has the id {str(person)[:20]}; {others}")
        self._decider.choose(person)

    def set_session(self, is_open: bool) -> None:
        """In a session, the first person attended is the participant, and a yoke starts again."""
        if is_open:  # or the newcomer could be taken for the last participant, and get their rest
            self._watcher.tracker.forget_unseen()
        self._decider.set_session(is_open)
        self._decider.response.replay(self._yoke if is_open else ())

    @property
    def holds(self) -> Holds:
        decider = self._decider
        return Holds(decider.response.held, decider.chosen, decider.participant)

    @property
    def fingerprints(self) -> dict[str, str]:
        """The SHA-256 of each setting's file, as it was opened."""
        return self._opened.fingerprints

    def lose_sight(self) -> None:
        """For a camera that has fallen silent: everyone leaves, and is remembered."""
        self._watcher.lose_sight()
        self._decider.lose_sight()

    def wait(self, time: float) -> tuple[str, list[Event]]:
        """The expression and the events at a time with no frame; a late answer does not wait."""
        return self._decider.carry_on(self._timeline.wait(time))

    def process(self, frame_rgb: Image, time: float) -> Result:
        """The next frame of a stream: uint8, HxWx3 or HxW, with its time in seconds."""
        _check_frame(frame_rgb)
        moment = self._timeline.advance(time)
        tracker = self._watcher.tracker
        tracker.keep(self._decider.kept)
        self._watcher.update(frame_rgb, moment, self._limits, self._decider.attended)
        remembered = {track.id for track in tracker.tracks}
        replaced = [track.id for track in tracker.replaced(moment.now)]
        visible, readers = tracker.visible, self._readers
        for gone in readers.keys() - remembered:
            del readers[gone]
        for track in visible:
            if track.id not in readers:
                readers[track.id] = _Reader(self._recognizer.new_reader())
        sights = [readers[track.id].sight(frame_rgb, track, moment.now) for track in visible]
        verdicts, attended, expression, events = self._decider.decide(
            sights, remembered, moment, replaced
        )
        faces = [
            readers[t.id].face(t, v, frame_rgb.shape)
            for t, v in zip(visible, verdicts, strict=True)
        ]
        return Result(faces, attended, expression, events)

    def process_still(self, image_rgb: Image, cropped: bool = False) -> Result:
        """A lone image, apart from any stream. With `cropped`, the whole image is one face."""
        _check_frame(image_rgb)
        height, width = image_rgb.shape[:2]
        sights, places = [], []
        for identity, sighting in enumerate(self._in_still(image_rgb, cropped), 1):
            pose, view = sighting.pose, View(sighting, image_rgb.shape)
            reading = self._recognizer.new_reader().read(image_rgb, pose, 0.0, view.direction)
            sights.append(Sight(identity, pose.size, reading, readable=view.readable))
            places.append(((0, 0, width, height) if cropped else pose.box(image_rgb.shape), view))
        verdicts, attended, expression, _ = self._decider.decide_still(sights)
        faces = [_face(n + 1, verdict, *places[n]) for n, verdict in enumerate(verdicts)]
        return Result(faces, attended, expression)

    def _adopt(self, settings: Settings, changed: Collection[str]) -> None:
        """A file that is named is opened at once, used or not, so that a bad one is refused."""
        parts = PARTS_OF[settings.recognizer]
        due = [k for k in OPENERS if k in changed or (k in parts and "recognizer" in changed)]
        yoke = _open_yoke(settings) if "yoke" in changed else self._yoke
        if settings.response == "yoked" and not yoke:
            raise UserError("'response yoked' needs a session to replay; name it as 'yoke' first")
        self._opened.open({key: resolve(key, settings.value(key)) for key in due})
        self._yoke: Schedule = yoke
        chosen = [self._opened[key] for key in parts]
        self._recognizer: Recognizer = BothRecognizer(*chosen) if len(chosen) > 1 else chosen[0]
        if "units" in parts:
            self._opened["units"].tune(settings.gains, settings.time_scale)
        if "detector" in changed or "min_face" in changed:
            detectors = DETECTORS[settings.detector](shipped_model("detector"))
            self._finder = Finder(detectors, self._follower, settings.min_face)
        own = settings.model_dump(include={field.name for field in fields(Policy)})
        self._policy = Policy(**own, steadiness=chosen[0].steadiness)
        self._limits = Limits(settings.max_faces, settings.memory, settings.reuse, "units" in parts)
        self.settings = settings

    def _in_still(self, image: Image, cropped: bool) -> list[Sighting]:
        """Largest first."""
        if cropped:
            return [self._follower.align_crop(image)]
        found = itertools.islice(self._finder.in_still(image), self.settings.max_faces)
        return sorted(found, key=lambda sighting: -sighting.pose.size)


class _Reader:
    """One person's. A face that was not looked at again is not read again."""

    def __init__(self, reader: FaceReader) -> None:
        self._reader, self._mouth = reader, MouthWatcher()
        self._last: Sight | None = None
        self._face: tuple[Verdict, Face] | None = None

    def sight(self, frame: Image, track: Track, now: float) -> Sight:
        if self._last and track.last_looked < now:
            if track.last_turn == now:
                self._reader.note(frame, expected := track.expected(now), now)
                if self._last.reading.speech is None:
                    self._mouth.note(frame, expected, now)
            return self._last
        pose, view = track.pose, track.view
        reading = self._reader.read(frame, pose, now, view.direction)
        if reading.is_fleeting:
            track.look_at_next_frame()
        moves = self._mouth.moves(frame, pose, now) if reading.speech is None else reading.speech
        self._last = Sight(
            track.id,
            pose.size,
            reading,
            mouth_moves=moves,
            obscured=track.obscured,
            readable=view.readable,
            facing=view.facing,
            head=(view.head["yaw"], view.head["pitch"]),
            speed=track.speed,
            in_doubt=track.doubted_since is not None,
        )
        return self._last

    def face(self, track: Track, verdict: Verdict, shape: tuple[int, ...]) -> Face:
        if self._face is None or self._face[0] is not verdict:
            self._face = verdict, _face(track.id, verdict, track.pose.box(shape), track.view)
        return self._face[1]


def _open_yoke(settings: Settings) -> Schedule:
    if settings.yoke == NONE:
        return ()
    return read_yoke(find_session(settings.yoke, settings.path("log_folder"), anywhere=True))


def _check_frame(frame: Image) -> None:
    is_image = isinstance(frame, np.ndarray) and frame.ndim >= 2 and frame.shape[2:] in ((), (3,))
    if not is_image or frame.dtype != np.uint8:
        found = f"{frame.dtype} {frame.shape}" if isinstance(frame, np.ndarray) else type(frame)
        raise UserError(f"a frame must be a uint8 array, HxWx3 (RGB) or HxW, not {found}")
    height, width = frame.shape[:2]
    if not 0 < min(height, width) <= max(height, width) <= MAX_FRAME_SIDE:
        raise UserError(f"a frame's sides must be 1 to {MAX_FRAME_SIDE} px, not {width}x{height}")


def _face(identity: int, verdict: Verdict, box: Box, view: View) -> Face:
    reading = verdict.reading
    return Face(
        *(reading.valence, reading.emotions, reading.action_units, reading.landmarks),
        features=reading.features,
        unit_intensities=reading.unit_intensities,
        smile=reading.smile if view.readable else 0.0,
        id=identity,
        box=box,
        label=verdict.label,
        emotion=verdict.emotion,
        speaking=verdict.speaking,
        head=view.head,
        facing=view.facing,
        readable=view.readable,
    )
