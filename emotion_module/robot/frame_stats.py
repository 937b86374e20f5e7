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
    """Seconds since the first frame: by its stamps while they make sense, else by arrival."""

    def __init__(self) -> None:
        self._time = 0.0
        self._last: tuple[float | None, float] | None = None

    def time_of(self, frame: Frame) -> float:
        stamp = frame.stamp.time if frame.stamp else None
        if self._last:
            last_stamp, last_arrival = self._last
            passed = frame.arrival - last_arrival
            stamped = 0.0 if stamp is None or last_stamp is None else stamp - last_stamp
            self._time += stamped if 0 < stamped < passed + MAX_STAMP_LEAD else passed
        self._last = (stamp, frame.arrival)
        return self._time
