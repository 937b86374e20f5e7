"""Whatever a camera sends, on real YARP."""

from contextlib import closing

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import eventually

from emotion_module.robot.messages import attended_face
from emotion_module.robot.ports import Vocab


class RawCamera:
    def __init__(self, lab):
        import yarp

        self.yarp, self.lab, self.port = yarp, lab, yarp.Port()
        self.module = lab.module("--camera", "none")
        lab.network.open(self, "/raw")
        self.results = lab.network.open_message_input("/raw/emotion:i")
        lab.network.connect("/emotionModule/emotion:o", "/raw/emotion:i")
        self.connect("tcp")

    def close(self):
        self.port.close()

    def connect(self, carrier):
        self.lab.network.disconnect("/raw", "/emotionModule/image:i")
        assert self.lab.network.connect("/raw", "/emotionModule/image:i", carrier)

    def send(self, pixels, code="rgb", time=None):
        from emotion_module.robot.yarp.data import rows_of

        image = self.yarp.FlexImage()
        image.setPixelCode(self.yarp.encode(code))
        image.setQuantum(8)
        image.resize(pixels.shape[1], pixels.shape[0])
        if pixels.size:
            rows = np.ascontiguousarray(pixels).reshape(len(pixels), -1).view(np.uint8)
            rows_of(image)[:, : rows.shape[1]] = rows
        if time is not None:
            self.port.setEnvelope(self.yarp.Stamp(7, time))
        self.port.write(image)

    def face_in(self, pixels, code="rgb", time=None):
        while self.results.read(0.05):
            pass

        def answered():
            self.send(pixels, code, time)
            received = self.results.read(0.2)
            return received and attended_face(received[0])

        return eventually(answered)


@pytest.fixture(scope="module")
def raw(private_yarp):
    from yarp_lab import Lab

    with closing(Lab(private_yarp)) as lab:
        yield RawCamera(lab)


@pytest.fixture
def camera(raw):
    raw.lab.call("reset")
    yield raw
    raw.lab.alive(raw.module)
    assert "Traceback" not in raw.lab.private.output(raw.module)


@pytest.fixture
def smile(woman):
    return cv2.resize(woman["smiling"], (322, 180), interpolation=cv2.INTER_AREA)


def mosaic(rgb, order):
    cells = rgb[..., 0].copy()
    for index, colour in enumerate(order):
        cell = np.s_[index // 2 :: 2, index % 2 :: 2]
        cells[cell] = rgb[cell][..., "rgb".index(colour)]
    return cells


ENCODINGS = [
    ("rgb", lambda rgb: rgb),
    ("bgr", lambda rgb: rgb[..., ::-1]),
    ("rgba", lambda rgb: cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA)),
    ("mono", lambda rgb: rgb[..., 1]),
    ("mo16", lambda rgb: rgb[..., 1] * np.uint16(16)),
    ("dec", lambda rgb: rgb[..., 1] / np.float32(255)),
    ("grbg", lambda rgb: mosaic(rgb, "grbg")),
    ("rggb", lambda rgb: mosaic(rgb, "rggb")),
    ("mono", lambda rgb: mosaic(rgb, "bggr")),
]


@pytest.mark.parametrize(("code", "encode"), ENCODINGS)
def test_pixel_formats_at_a_padded_width_with_no_envelope(camera, smile, code, encode):
    face = camera.face_in(encode(smile), code)
    assert face["label"] == "positive" and face["box"][0] == pytest.approx(170, abs=15)


def test_a_size_that_changes_keeps_the_person(camera, smile, woman):
    small, large = camera.face_in(smile), camera.face_in(woman["smiling"])
    assert small["id"] == large["id"] and large["box"][2] == pytest.approx(
        2 * small["box"][2], rel=0.15
    )


def test_what_is_not_a_usable_image_is_passed_over(camera, smile):
    from emotion_module.robot.yarp.data import to_bottle

    before = camera.face_in(smile)
    camera.send(np.zeros((0, 0, 3), np.uint8))
    camera.send(smile, "hsv")
    camera.port.write(to_bottle(["hello", *range(40)]))
    camera.port.write(to_bottle([]))
    camera.send(smile * 0)
    assert camera.face_in(smile)["id"] == before["id"]
    camera.send(np.zeros((1, 1), np.uint8), "grbg")
    camera.send(np.zeros((2, 10_001), np.uint8), "mono")
    assert camera.face_in(smile)["label"] == "positive"


def test_stamps_that_repeat_go_back_or_jump(camera, smile):
    times = (50, 50, 50, 10, 1e9, float("nan"), 3)
    assert len({camera.face_in(smile, time=time)["id"] for time in times}) == 1


@pytest.mark.parametrize("carrier", ("mjpeg", "udp", "fast_tcp"))
def test_carriers(camera, smile, carrier):
    camera.connect(carrier)
    assert camera.face_in(smile, time=1.0)["label"] == "positive"


WORDS = st.text() | st.text('\\"()[]{} ,;#/$.-0123456789etrunaf') | st.sampled_from(["true", "1.5"])
ITEMS = (
    WORDS | st.integers(-(2**63) + 1, 2**63 - 1) | st.floats(allow_nan=False) | st.just(Vocab("ok"))
)


@settings(max_examples=150)
@given(st.lists(st.recursive(ITEMS, st.lists, max_leaves=6)))
def test_any_message_survives_its_bottle(private_yarp, message):
    from emotion_module.robot.yarp.data import from_bottle, to_bottle

    bottle = to_bottle(message)
    assert repr(from_bottle(bottle)) == repr(message)


PARTS = st.sampled_from([1, "a", [], [1], [1.0], [1, 2], ["a", [1.5]], ["a", ["(", 2]], ["("]])


@settings(max_examples=150)
@given(st.lists(st.lists(PARTS, min_size=1, max_size=3), max_size=8))
def test_a_bottle_that_is_used_again_sends_only_its_last_message(private_yarp, messages):
    import yarp

    from emotion_module.robot.yarp.data import fill_bottle, from_bottle

    bottle, received, held = yarp.Bottle(), yarp.Bottle(), ()
    for message in messages:
        held = fill_bottle(bottle, message, held)
        bottle.write(received)
        assert repr(from_bottle(received)) == repr(message)
