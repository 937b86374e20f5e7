"""The camera and the face: keeps them connected, and knows how they are."""

from collections.abc import Callable

from emotion_module.config.settings import Settings
from emotion_module.robot.faces.icub import FaceClient
from emotion_module.robot.links import Link
from emotion_module.robot.ports import ImageInput, Network


class Peers:
    def __init__(
        self,
        network: Network,
        settings: Callable[[], Settings],
        camera: ImageInput,
        face: FaceClient,
    ) -> None:
        self._network, self._settings, self._camera, self._face = network, settings, camera, face
        self._camera_link = Link(network, self._note_new_camera)
        self._face_link = Link(network, face.send_again, face.left_neutral)
        self._camera_since = network.now()
        self._face_is_frozen = False
        self.chores = [self._keep_camera, self._keep_face]

    def states(self) -> dict[str, str]:
        face = "silent" if self._face_is_frozen else "connected"
        return {
            "camera": self._camera_state(),
            "face": face if self._face.connections else "disconnected",
        }

    def _note_new_camera(self) -> None:
        self._camera_since = self._network.now()

    def _camera_state(self) -> str:
        if not self._camera.connections:
            return "disconnected"
        quiet = self._network.now() - max(self._camera.last_arrival or 0.0, self._camera_since)
        return "silent" if quiet > self._settings().camera_timeout else "connected"

    def _keep_camera(self) -> None:
        settings, state = self._settings(), self._camera_state()
        if state == "disconnected":
            self._note_new_camera()
            self._camera_link.disown()
        camera = settings.peer("camera")
        route = (camera, settings.port("image:i"), settings.carrier) if camera else None
        # A camera that someone connected by hand is not joined by a second one.
        in_doubt = state == "disconnected" or (state == "silent" and self._camera_link.is_ours)
        self._camera_link.keep(route, self._camera.connections, in_doubt)

    def _keep_face(self) -> None:
        settings, connections = self._settings(), self._face.connections
        face = settings.peer("face")
        # With no acknowledgements to wait for, a frozen face finds every command when it thaws.
        route = (settings.port("face:o"), face, "fast_tcp") if face else None
        # With other readers connected too, the count does not say whether the face is.
        in_doubt = connections != 1 or not self._face_link.is_ours or self._face_is_frozen
        self._face_link.keep(route, connections, in_doubt)
        # A face that a restarted name server has forgotten cannot be asked, and still works.
        askable = face and self._face_link.is_ours and self._network.is_registered(face)
        self._face_is_frozen = bool(face and askable and not self._network.exists(face))
