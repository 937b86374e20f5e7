"""From a frame to the robot's expression. Every interface goes through here."""

import dataclasses
import itertools
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from emotion_module.behavior.attention import Attention
from emotion_module.behavior.mapping import NEUTRAL, ExpressionMapping
from emotion_module.behavior.steadier import Steadier, confident_label
from emotion_module.config.resources import find_yaml
from emotion_module.config.settings import Settings
from emotion_module.core.arrays import Image
from emotion_module.core.model_file import find_model
from emotion_module.core.timeline import Timeline
from emotion_module.errors import UserError
from emotion_module.recognizers.cccnn.recognizer import CccnnRecognizer
from emotion_module.recognizers.combined import CombinedRecognizer
from emotion_module.recognizers.facs.recognizer import FacsRecognizer
from emotion_module.recognizers.protocol import FaceReader, Recognizer
from emotion_module.results import Face, Reading, Result
from emotion_module.vision.finder import Finder
from emotion_module.vision.likeness import Likeness
from emotion_module.vision.pose import Box, Pose
from emotion_module.vision.track import Track
from emotion_module.vision.tracker import ADOPT_AFTER, Tracker

MAX_FRAME_SIDE = 10_000


@dataclass
class _Person:
    reader: FaceReader
    steadier: Steadier
    reading: Reading


def _load_recognizer(settings: Settings) -> Recognizer:
    if settings.recognizer == "cccnn":
        return CccnnRecognizer(find_model(settings.model))
    facs = FacsRecognizer(find_yaml(settings.units, "units"))
    if settings.recognizer == "facs":
        return facs
    return CombinedRecognizer(CccnnRecognizer(find_model(settings.model)), facs)


def _check_frame(frame: Image) -> None:
    is_image = isinstance(frame, np.ndarray) and frame.ndim >= 2 and frame.shape[2:] in ((), (3,))
    if not is_image or frame.dtype != np.uint8:
        found = f"{frame.dtype} {frame.shape}" if isinstance(frame, np.ndarray) else type(frame)
        raise UserError(f"a frame must be a uint8 array, HxWx3 (RGB) or HxW, not {found}")
    height, width = frame.shape[:2]
    if not 0 < min(height, width) <= max(height, width) <= MAX_FRAME_SIDE:
        raise UserError(f"a frame's sides must be 1 to {MAX_FRAME_SIDE} px, not {width}x{height}")


def _face(identity: int, box: Box, label: str, reading: Reading) -> Face:
    values = reading.valence, reading.emotions, reading.action_units, reading.landmarks
    return Face(*values, reading.features, id=identity, box=box, label=label)


class Pipeline:
    """Takes any setting by name: `Pipeline(recognizer="facs")`. It is not thread-safe."""

    def __init__(self, settings: Settings | None = None, **values: Any) -> None:
        # OpenCV's pool spends more on waking and spinning than these small images take.
        cv2.setNumThreads(1)
        self.settings = (settings or Settings()).changed(values)
        self._recognizer = _load_recognizer(self.settings)
        if self.settings.recognizer == "facs":
            find_model(self.settings.model)  # 'set recognizer cccnn' would need it
        self._mapping = ExpressionMapping.read(find_yaml(self.settings.mapping, "mapping"))
        self._finder, self._likeness = Finder(self.settings.min_face), Likeness()
        self._ids = itertools.count(1)
        self.reset()

    def reset(self, keep_counting: bool = False) -> None:
        """Forgets everyone, and their resting faces. Ids start again at 1 unless told not to."""
        if not keep_counting:
            self._ids = itertools.count(1)
        self._tracker = Tracker(self._finder, self._likeness, self._ids)
        self._attention = Attention()
        self._timeline = Timeline()
        self._people: dict[int, _Person] = {}
        self._is_first_frame = True

    def configure(self, **values: Any) -> None:
        """Changes settings between frames. After an error, nothing has changed."""
        settings = self.settings.changed(values)
        reloads = values.keys() & {"recognizer", "model", "units"}
        if "model" in values and settings.recognizer == "facs":
            _load_recognizer(dataclasses.replace(settings, recognizer="cccnn"))
        if "units" in values and settings.recognizer == "cccnn":
            _load_recognizer(dataclasses.replace(settings, recognizer="facs"))
        recognizer = _load_recognizer(settings) if reloads else self._recognizer
        if "mapping" in values:
            self._mapping = ExpressionMapping.read(find_yaml(settings.mapping, "mapping"))
        if reloads:
            for person in self._people.values():
                person.reader, person.steadier = recognizer.new_reader(), Steadier()
                person.reading = Reading({})
        self._finder.set_min_face(settings.min_face)
        self.settings, self._recognizer = settings, recognizer

    def calibrate(self) -> int:
        """Takes the next moments as the rest of everyone in view. Returns how many they are."""
        in_view = [track for track in self._tracker.tracks if track.visible]
        for track in in_view:
            self._people[track.id].reader.calibrate()
        return len(in_view)

    def process(self, frame_rgb: Image, time: float) -> Result:
        """The next frame of a stream: uint8, HxWx3 or HxW, with its time in seconds."""
        _check_frame(frame_rgb)
        now, elapsed = self._timeline.advance(time)
        self._tracker.update(frame_rgb, now, self.settings.max_faces)
        tracks = self._tracker.tracks
        self._people = {t.id: self._people[t.id] for t in tracks if t.id in self._people}
        faces = [self._read(frame_rgb, track, now, elapsed) for track in tracks if track.visible]
        self._is_first_frame = False
        sizes = {track.id: track.pose.size for track in tracks if track.visible}
        attended = self._attention.update(sizes, self._people, now, self.settings.linger)
        if attended is None:
            return Result(faces, None, NEUTRAL)
        expression = self._expression(self._people[attended].steadier)
        return Result(faces, attended if attended in sizes else None, expression)

    def process_still(self, image_rgb: Image, cropped: bool = False) -> Result:
        """A lone image, apart from any stream. With `cropped`, the whole image is one face."""
        _check_frame(image_rgb)
        height, width = image_rgb.shape[:2]
        poses = self._poses_in_still(image_rgb, cropped)
        faces, expression = [], NEUTRAL
        for identity, pose in enumerate(poses, 1):
            reading = self._recognizer.new_reader().read(image_rgb, pose, 0.0, self.settings)
            steadier = Steadier(confident_label(reading.valence, self.settings.confidence))
            steadier.update(reading.valence, reading.emotions, 0.0, self.settings.confidence)
            box = (0, 0, width, height) if cropped else pose.box(image_rgb.shape)
            faces.append(_face(identity, box, steadier.label, reading))
            if identity == 1:
                expression = self._expression(steadier)
        return Result(faces, 1 if faces else None, expression)

    def _poses_in_still(self, image: Image, cropped: bool) -> list[Pose]:
        """Largest first."""
        if cropped:
            return [self._finder.follower.align_crop(image)]
        found = itertools.islice(self._finder.in_still(image), self.settings.max_faces)
        return sorted(found, key=lambda pose: -pose.size)

    def _read(self, frame: Image, track: Track, now: float, elapsed: float) -> Face:
        settings, person = self.settings, self._people.get(track.id)
        if person is None:
            reader = self._recognizer.new_reader()
            reading = reader.read(frame, track.pose, now, settings)
            label = "neutral"
            if self._is_first_frame:  # it may be the only one, so it cannot wait for evidence
                label = confident_label(reading.valence, settings.confidence)
            person = self._people[track.id] = _Person(reader, Steadier(label), reading)
            person.steadier.update(reading.valence, reading.emotions, 0.0, settings.confidence)
        # Behind a passing hand, the last clear reading is better than a new one.
        elif not 0 < track.obscured_for < ADOPT_AFTER or not person.reading.valence:
            reading = person.reading = person.reader.read(frame, track.pose, now, settings)
            person.steadier.update(reading.valence, reading.emotions, elapsed, settings.confidence)
        return _face(track.id, track.pose.box(frame.shape), person.steadier.label, person.reading)

    def _expression(self, steadier: Steadier) -> str:
        return self._mapping.expression(steadier.label, steadier.emotion)
