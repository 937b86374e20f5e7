"""Real YARP programs for one test: started on the private name server, and ended afterwards."""

import signal
import sys

from support import eventually, write_image

from emotion_module.display.led_codes import CLASSIC
from emotion_module.robot.yarp.network import YarpNetwork
from emotion_module.sim.stage import CAMERA_PORT, FACE_NAME
from emotion_module.sim.yarp_stage import start_emotion_interface


class Lab:
    def __init__(self, private):
        self.private, self.network = private, YarpNetwork()
        self._children, self._lit, self._codes = [], {}, None

    def start(self, program, *arguments):
        self._children.append(self.private.start(program, *map(str, arguments)))
        return self._children[-1]

    def program(self, *arguments):
        return self.start(sys.executable, "-m", "emotion_module", *arguments)

    def module(self, *flags, name="/emotionModule"):
        child = self.program("run", "--name", name, *flags)
        eventually(lambda: self.alive(child) and self.status(name))
        return child

    def camera(self, image_rgb, name=CAMERA_PORT, known_as=None):
        path = self.private.folder / f"{len(self._children)}.png"
        write_image(path, image_rgb)
        child = self.program("camera", "--source", path, "--name", name)
        eventually(lambda: self.alive(child) and self.network.exists(known_as or name))
        return child

    def face(self, ini="emotions.ini", watched=True):
        self._children.append(start_emotion_interface(self.private, ini=ini))
        eventually(lambda: self.network.exists(f"{FACE_NAME}/in"))
        if watched:
            self.watch_leds()
            # A module that starts now would send during the greeting, which can hang it.
            if not self.network.exists("/emotionModule/rpc"):
                eventually(lambda: self.shows("hap") and "S" in self._lit)
        return self._children[-1]

    def watch_leds(self):
        self._codes = self._codes or self.network.open_message_input("/test/codes:i")
        self._lit = {}
        eventually(lambda: self.network.connect(f"{FACE_NAME}/out", "/test/codes:i", "fast_tcp"))

    def shows(self, expression):
        """Whether emotionInterface's last brow and mouth codes are this expression's."""
        while received := self._codes.read(0):
            self._lit[received[0][0][0]] = received[0][0]
        return tuple(map(self._lit.get, "LRM")) == CLASSIC[expression][:3]

    def wait_for_code(self, code):
        """Unlike `shows`, this cannot miss one that lasts only a moment."""
        eventually(lambda: (received := self._codes.read(0)) and received[0] == [code])

    def call(self, *command, name="/emotionModule"):
        return self.network.call(f"{name}/rpc", list(command))

    def status(self, name="/emotionModule"):
        return dict(self.call("status", name=name) or [])

    def wait_for_frames(self, count=5):
        before = self.status()["frames"]
        eventually(lambda: self.status()["frames"] >= before + count)

    def alive(self, child):
        assert child.poll() is None, self.private.output(child)
        return True

    def finish(self, child, timeout=120):
        """Waits for the program, and returns its status and all that it printed."""
        return child.wait(timeout), self.private.output(child)

    def last_words(self):
        return "\n".join(f"{c.args}\n{self.private.output(c)[-800:]}" for c in self._children)

    def close(self):
        for child in self._children:
            child.send_signal(signal.SIGKILL)
            child.wait()
        self.network.close()
