"""A strict writer can hang if it is asked to drop a reader, so it is left to find ours gone."""

import numpy as np
import pytest
from support import DEADLINE, TRIES, eventually

from emotion_module.core.threads import in_background

FRAME = np.zeros((240, 320, 3), np.uint8)


def test_the_virtual_face_ends_without_asking_anything_of_its_sender(lab):
    sender, virtual = lab.network.open_command_output("/leds"), lab.program("face")
    eventually(lambda: lab.network.connect("/leds", "/emotionFace/raw:i"))
    virtual.terminate()
    assert lab.finish(virtual)[0] == 0 and sender.connections == 1
    eventually(lambda: sender.write(["M08"]) or not sender.connections)


@pytest.mark.parametrize("carrier", ("tcp", "fast_tcp", "unix_stream"))
@pytest.mark.parametrize("how", ("close", "disconnect"))
def test_a_running_camera_finds_its_reader_gone(lab, monkeypatch, how, carrier):
    monkeypatch.setattr("emotion_module.robot.yarp.parting.NOTICE_SECONDS", 2 * DEADLINE)
    network = lab.network
    camera, reader = network.open_image_output("/cam"), network.open_image_input("/eye")
    assert network.connect("/cam", "/eye", carrier)
    eventually(lambda: camera.write(FRAME) or reader.read(0))
    eventually(lambda: not camera.port.isWriting())
    parting = in_background(
        reader.close if how == "close" else lambda: network.disconnect("/cam", "/eye")
    )
    eventually(lambda: not reader.connections)
    assert camera.connections == 1
    eventually(lambda: camera.write(FRAME) or not parting.is_alive())
    assert network.peers_of("/cam", "out") == []


@pytest.mark.parametrize("carrier", ("fast_tcp", "udp"))
@pytest.mark.parametrize("how", ("close", "disconnect"))
def test_a_camera_that_cannot_notice_is_told(lab, how, carrier):
    network = lab.network
    camera, reader = network.open_image_output("/cam"), network.open_image_input("/eye")
    assert network.connect("/cam", "/eye", carrier)
    eventually(lambda: reader.connections)
    reader.close() if how == "close" else network.disconnect("/cam", "/eye")
    eventually(lambda: not camera.connections and not reader.connections)


def test_a_camera_on_udp_stops_sending_to_a_module_that_has_quit(lab, woman):
    lab.camera(woman["sad"][::8, ::8], "/cam")
    for _ in range(TRIES):
        module = lab.module("--camera", "/cam", "--carrier", "udp")
        lab.wait_for_frames()
        lab.call("quit")
        assert lab.finish(module)[0] == 0 and lab.network.peers_of("/cam", "out") == []
