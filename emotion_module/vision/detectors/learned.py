import cv2
import numpy as np

STRIDE = 4
SIZES = (13.0, 30.0)
MIDDLE_SIZE = 20.0
LOCAL_MEAN = 17
_LOG = np.log(np.arange(256, dtype=np.float32) + 6)


def local_contrast(grey):
    brightness = cv2.LUT(grey, _LOG)
    return brightness - cv2.blur(brightness, (LOCAL_MEAN, LOCAL_MEAN))
