"""The figures behind `status`, and the time that the pipeline is given."""

from collections import deque

from emotion_module.robot.ports import Frame

WINDOW_SECONDS = 2.0
# A stamp that advances by more than this beyond the time that really passed has jumped.
MAX_STAMP_LEAD = 1.0


class FrameStats:
    def __init__(self) -> None:
        self.frames = 0
        self._recent: deque[tuple[float, float]] = deque(maxlen=256)

    def count(self, frame: Frame, now: float) -> None:
        self.frames += 1
        self._recent.append((now, now - frame.arrival))

    def fps_and_latency_ms(self, now: float) -> tuple[float, float]:
        recent = [(time, delay) for time, delay in self._recent if now - time < WINDOW_SECONDS]
        if not recent:
            return 0.0, 0.0
        span = recent[-1][0] - recent[0][0]
        fps = (len(recent) - 1) / span if span > 0 else 0.0
        return round(fps, 1), round(1000 * sum(delay for _, delay in recent) / len(recent), 2)


class FrameClock:
    """Seconds: by the frames' stamps while they make sense, and otherwise by the network's clock.

    It never goes back.
    """

    def __init__(self, now: float) -> None:
        self._time = self._told = 0.0  # at the last frame, and the latest given out
        self._stamp: float | None = None
        self._arrival = now
        self._first: float | None = None

    def time_of(self, frame: Frame) -> float:
        stamp, passed = frame.stamp.time if frame.stamp else None, frame.arrival - self._arrival
        stamped = 0.0 if stamp is None or self._stamp is None else stamp - self._stamp
        step = stamped if 0 < stamped < passed + MAX_STAMP_LEAD else passed
        self._time = self._told = max(self._time + step, self._told)
        self._stamp, self._arrival = stamp, frame.arrival
        self._first = self._time if self._first is None else self._first
        return self._time

    def time_at(self, now: float) -> float:
        """Between frames."""
        self._told = max(self._time + self.silence(now), self._told)
        return self._told

    def silence(self, now: float) -> float:
        return now - self._arrival

    def since_first_frame(self, time: float) -> float:
        return 0.0 if self._first is None else time - self._first
