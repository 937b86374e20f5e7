"""iCub's LEDs and eyelids, through icub-main's emotionInterface."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from emotion_module.errors import UserError
from emotion_module.labels import NEUTRAL_FACE
from emotion_module.robot.ports import OK, CommandOutput, MessageInput, Network, Stamp

PARTS = ("leb", "reb", "mou")
# Both stock files open the lids for this expression. The RFE file shuts them for neu, sad and sur.
OPEN_LIDS, CLASSIC_OPEN_LIDS, CLASSIC_NEUTRAL_MOUTH, SMILES = "hap", "S70", "M08", ("M0B", "M01")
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
        with _listening(network, port, own_prefix) as codes:
            network.call(port, ["set", "eli", OPEN_LIDS])
            self._is_classic = _next_code(codes, "S", CODE_SECONDS) == CLASSIC_OPEN_LIDS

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
        if has_board and _sends_classic_codes(network, port, own_prefix):
            raise UserError(
                f"{head} is an RFE head, whose mouth ignores the classic emotions.ini; restart "
                f"emotionInterface with {START.format(name, 'emotions_rfe.ini')}"
            )
        if network.peers_of(f"{name}/out", "out") == []:
            raise UserError(
                f"{name}/out goes nowhere, so no LED changes; run 'yarp connect {name}/out "
                f"{head}/raw/in', or connect it to 'emotion-module face'"
            )
        return f"{port} has loaded its expressions, and its codes are read"


@contextmanager
def _listening(network: Network, port: str, own_prefix: str) -> Iterator[MessageInput]:
    """To the raw codes. emotionInterface greets any new reader with a smile."""
    source, own = f"{port.removesuffix('/in')}/out", f"{own_prefix}/codes:i"
    with closing(network.open_message_input(own)) as codes:
        network.connect(source, own, "fast_tcp")
        yield codes


def _next_code(codes: MessageInput, part: str, seconds: float) -> str | None:
    while received := codes.read(seconds):
        if (code := str(received[0][:1] and received[0][0])).startswith(part):
            return code
    return None


def _sends_classic_codes(network: Network, port: str, own_prefix: str) -> bool:
    with _listening(network, port, own_prefix) as codes:
        greeting = _next_code(codes, "M", GREETING_SECONDS)
        _next_code(codes, "S", CODE_SECONDS if greeting in SMILES else 0)
        network.call(port, ["set", "mou", NEUTRAL_FACE])
        heard = greeting, _next_code(codes, "M", CODE_SECONDS)
    # Only now, so that these also show it that its reader has gone.
    for part in PARTS:
        network.call(port, ["set", part, NEUTRAL_FACE])
    return SMILES[0] in heard or CLASSIC_NEUTRAL_MOUTH in heard
