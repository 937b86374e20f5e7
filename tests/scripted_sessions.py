"""Sessions written by the module's own writer, from a script in place of a camera."""

from emotion_module.labels import VALENCE_OF, VALENCES
from emotion_module.results import Face, Result
from emotion_module.study.session_log import SessionLog, When


def person(emotion="neutral", identity=1, **values):
    label = VALENCE_OF[emotion]
    valence = {name: float(name == label) for name in VALENCES}
    return Face(valence, id=identity, box=(0, 0, 9, 9), label=label, emotion=emotion, **values)


def write_session(
    folder, participant, condition, script, fps=10, marks=(), sha256=(), sets=(), **settings
):
    """`script` has stretches: seconds, the robot's face, and the faces or None for no frames."""
    session = SessionLog(
        folder, participant, condition, {"settings": settings, "sha256": dict(sha256)}
    )

    def when(frame):
        return When(100 + frame / fps, 1.8e9 + frame / fps, (frame, 5 + frame / fps))

    session.begin(100)
    session.add_event(when(0), {"event": "session", "state": "started", "expression": "neu"})
    session.add_event(when(0), {"event": "face", "state": "connected"})
    for key, value in sets:
        session.add_event(when(0), {"event": "setting", "key": key, "value": value})
    frame, shown = 0, "neu"
    for seconds, expression, faces in script:
        if expression != shown:
            session.add_event(when(frame), {"event": "expression", "expression": expression})
        for index in range(frame, frame + round(seconds * fps)) if faces is not None else ():
            session.add_frame(
                when(index), Result(faces, faces[0].id if faces else None, expression), 1
            )
        frame, shown = frame + round(seconds * fps), expression
    for seconds, text in marks:
        session.add_event(when(round(seconds * fps)), {"event": "mark", "text": text})
    session.add_event(when(frame), {"event": "session", "state": "stopped"})
    session.end()
    return session.folder
