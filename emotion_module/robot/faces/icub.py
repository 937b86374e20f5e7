"""iCub's LEDs and eyelids, through icub-main's emotionInterface."""

from contextlib import closing

from emotion_module.errors import UserError
from emotion_module.labels import NEUTRAL_FACE
from emotion_module.robot.ports import OK, CommandOutput, Network, Stamp

PARTS = ("leb", "reb", "mou")
# Both stock files open the lids for this expression. The RFE file shuts them for neu, sad and sur.
OPEN_LIDS, CLASSIC_OPEN_LIDS = "hap", "S70"
CLASSIC_MOUTHS = {"M0B", "M08"}  # smiling and neutral
CODE_SECONDS, GREETING_SECONDS = 1.0, 1.3
START = "'emotionInterface --name {} --context faceExpressions --from {}'"


class IcubFace:
    program = "emotionInterface"
    port = "/{robot}/face/emotions/in"
    cameras: tuple[str, ...] = ("/{robot}/cam/{eye}", "/{robot}/cam/{eye}/rgbImage:o")
    # With no acknowledgements to wait for, a frozen face finds every command when it thaws.
    carrier = "fast_tcp"
    # A command can be lost, and emotionInterface smiles by itself when its board connects.
    repeat_seconds = 1.5

    def __init__(self) -> None:
        self._is_classic = False  # only such a head's lids are known never to shut

    def send(
        self, port: CommandOutput, expression: str, eyelids: bool, stamp: Stamp | None
    ) -> bool:
        for part in PARTS:
            port.write(["set", part, expression], stamp)
        if eyelids:
            port.write(["set", "eli", expression if self._is_classic else OPEN_LIDS], stamp)
        return True

    def meet(self, network: Network, port: str, own_prefix: str) -> None:
        codes = _codes_for(network, port, own_prefix, "eli", OPEN_LIDS)
        self._is_classic = CLASSIC_OPEN_LIDS in codes

    def check(self, network: Network, port: str, own_prefix: str) -> str:
        name = port.removesuffix("/in")
        start = START.format(name, "emotions.ini") + " (emotions_rfe.ini on newer heads)"
        # 'set all' answers [ok] even with no expressions loaded; a single part does not.
        reply = network.call(port, ["set", "mou", NEUTRAL_FACE])
        if reply is None:
            raise UserError(f"{port} does not answer; run {start}, or name its port with --face")
        if reply[:1] != [OK] and name == port:
            raise UserError(f"{port} is not emotionInterface's port, whose name ends in /in")
        if reply != [OK]:
            raise UserError(
                f"{port} has not loaded its expressions; put icub-main's share/iCub in "
                f"YARP_DATA_DIRS and restart it with {start}"
            )
        head = name.removesuffix("/emotions")
        # Only an RFE head has a motor board for its lids.
        has_board = any(network.exists(f"{head}/{end}") for end in ("rpc:i", "state:o"))
        codes = _codes_for(network, port, own_prefix, "mou", NEUTRAL_FACE) if has_board else set()
        # This undoes the greeting, and it learns only by writing which readers have gone.
        for part in PARTS:
            network.call(port, ["set", part, NEUTRAL_FACE])
        if codes & CLASSIC_MOUTHS:
            raise UserError(
                f"{head} is an RFE head, whose mouth ignores the classic emotions.ini; restart "
                f"emotionInterface with {START.format(name, 'emotions_rfe.ini')}"
            )
        if network.peers_of(f"{name}/out", "out") == []:
            raise UserError(
                f"{name}/out goes nowhere, so no LED changes; run 'yarp connect {name}/out "
                f"{head}/raw/in fast_tcp', or the same to the virtual face's /emotionFace/raw:i"
            )
        return f"{port} has loaded its expressions, and its codes are read"


def _codes_for(
    network: Network, port: str, own_prefix: str, part: str, expression: str
) -> set[str]:
    """The raw codes of the smile that greets any new reader, and of one part that is then set."""
    source, own = f"{port.removesuffix('/in')}/out", f"{own_prefix}/codes:i"
    heard: set[str] = set()
    with closing(network.open_message_input(own)) as codes:
        network.connect(source, own, "fast_tcp")
        # A command that comes during the greeting can hang emotionInterface.
        until = network.now() + GREETING_SECONDS
        while (left := until - network.now()) > 0 and (received := codes.read(left)):
            heard.update(map(str, received[0]))
        network.call(port, ["set", part, expression])
        if received := codes.read(CODE_SECONDS):
            heard.update(map(str, received[0]))
    return heard
