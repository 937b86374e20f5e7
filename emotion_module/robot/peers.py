"""The camera and the face: keeps them connected, and knows how they are."""

from collections.abc import Callable

from emotion_module.config.settings import FIELDS, Settings
from emotion_module.robot.face_driver import FaceDriver
from emotion_module.robot.faces import FACES
from emotion_module.robot.links import Link, Route
from emotion_module.robot.ports import Address, ImageInput, Network

MISSES_FOR_SILENT = 2  # questions in a row; a loaded computer can be late for one


def peer_names(network: Network, settings: Settings, key: str) -> list[str]:
    """The ports that `camera` or `face` may mean. A default stands for the robot's usual ones."""
    robot, patterns = FACES[settings.face_type](), [settings.value(key)]
    if patterns == [FIELDS[key].default]:
        patterns = list(robot.cameras) if key == "camera" else [robot.port]
    return with_prefix(network, *filter(None, map(settings.filled, patterns)))


def with_prefix(network: Network, *names: str) -> list[str]:
    """An application with a prefix has its own camera and face, or uses the robot's."""
    return list(dict.fromkeys(each for name in names for each in (network.full_name(name), name)))


class Peers:
    def __init__(
        self,
        network: Network,
        settings: Callable[[], Settings],
        camera: ImageInput,
        face: FaceDriver,
    ) -> None:
        self._network, self._settings, self._camera, self._face = network, settings, camera, face
        self._camera_link = Link(network, "source", self._note_new_camera)
        self._face_link = Link(network, "target", self._note_new_face, face.left_neutral)
        self._camera_since, self._face_misses = network.now(), 0
        self._face_type, self._has_met_face = settings().face_type, False
        self.stand_in: str | None = None  # a port that is the camera for as long as it is open

    def states(self) -> dict[str, str]:
        face = "silent" if self._face_misses >= MISSES_FOR_SILENT else "connected"
        return {
            "camera": self._camera_state(),
            "face": face if self._face.connections else "disconnected",
        }

    def keep_camera(self) -> None:
        settings, state = self._settings(), self._camera_state()
        if state == "disconnected":
            self._note_new_camera()
            self._camera_link.disown()
        if (
            (stand_in := self.stand_in)
            and state != "connected"
            and not self._network.is_taken(stand_in)
        ):
            self.stand_in = stand_in = None
        own = settings.port("image:i")
        cameras = peer_names(self._network, settings, "camera")
        routes = [Route(camera, own, settings.carrier) for camera in cameras]
        # A camera that someone connected by hand is not joined by a second one.
        in_doubt = state == "disconnected" or (state == "silent" and bool(self._camera_link.peer))
        wanted = [Route(stand_in, own, "fast_tcp")] if stand_in else routes
        address = self._address_of(self._camera_link) if in_doubt else None
        self._camera_link.keep(wanted, self._camera.connections, in_doubt, address)

    def keep_face(self) -> None:
        settings, link, network = self._settings(), self._face_link, self._network
        if settings.face_type != self._face_type:
            link.keep([], 0, False)
            self._face_type, self._face.robot = settings.face_type, FACES[settings.face_type]()
        own, carrier = settings.port("face:o"), self._face.robot.carrier
        routes = [Route(own, face, carrier) for face in peer_names(network, settings, "face")]
        # With other readers connected too, the count does not say whether the face is.
        connections = self._face.connections
        address = self._address_of(link)
        link.keep(routes, connections, connections != 1 or not link.peer, address)
        # A face that a restarted name server has forgotten cannot be asked, and still works.
        is_missing = link.peer and address and not network.exists(link.peer)
        self._face_misses = self._face_misses + 1 if is_missing else 0
        if settings.eyelids and link.peer and not is_missing and not self._has_met_face:
            self._has_met_face = True
            with self._face.left_neutral():
                self._face.robot.meet(network, link.peer, settings.prefix)

    def _address_of(self, link: Link) -> Address | None:
        return self._network.address_of(link.peer) if link.peer else None

    def _note_new_camera(self) -> None:
        self._camera_since = self._network.now()

    def _note_new_face(self) -> None:
        self._face.robot, self._has_met_face = FACES[self._face_type](), False
        self._face.send_again()

    def _camera_state(self) -> str:
        if not self._camera.connections:
            return "disconnected"
        quiet = self._network.now() - max(self._camera.last_arrival or 0.0, self._camera_since)
        return "silent" if quiet > self._settings().camera_timeout else "connected"
