"""A window on the desktop. It uses Tk, because headless OpenCV has no windows."""

import logging

from emotion_module.core.arrays import Image

log = logging.getLogger(__name__)


def open_window(title: str, instead: str) -> "Window | None":
    """Where there can be none, it says what happens `instead`."""
    try:
        import tkinter
    except ImportError:
        log.info("this Python has no tkinter; %s", instead)
        return None
    try:
        return Window(title)
    except tkinter.TclError:
        log.info("there is no display; %s", instead)
        return None


class Window:
    def __init__(self, title: str) -> None:
        import tkinter

        self._root = tkinter.Tk()
        self.is_open = True
        self._root.title(title)
        self._root.protocol("WM_DELETE_WINDOW", self._dismiss)
        for key in ("q", "<Escape>"):
            self._root.bind(key, self._dismiss)
        self._picture = tkinter.PhotoImage()
        tkinter.Label(self._root, image=self._picture, borderwidth=0).pack()

    def show(self, image_rgb: Image) -> None:
        height, width = image_rgb.shape[:2]
        self._picture.configure(data=b"P6 %d %d 255\n" % (width, height) + image_rgb.tobytes())
        self._root.update()

    def _dismiss(self, *_: object) -> None:
        self.is_open = False
