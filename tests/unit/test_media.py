"""Files as cameras, phones and yarpdatadumper leave them."""

import struct

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write_image, write_video

from emotion_module.errors import UserError
from emotion_module.media.images import read_image
from emotion_module.media.sources import open_source
from emotion_module.robot.pixels import decode

# Light on the left, so that a turn shows.
PICTURE = np.repeat(np.where(np.arange(64) < 32, 255, 40).astype(np.uint8)[None], 32, axis=0)
RGB = np.dstack([PICTURE] * 3)


def flat(level):
    return np.full((16, 16, 3), level, np.uint8)


def levels_and_times(source):
    return [(round(frame.mean()), round(time, 3)) for frame, time in source.frames]


@pytest.mark.parametrize(
    "stored",
    [PICTURE, PICTURE * np.uint16(257), PICTURE * np.uint16(16), np.dstack([PICTURE] * 4)],
    ids=["grey", "16 bits", "12 bits in 16", "alpha"],
)
def test_image_kinds(tmp_path, stored):
    path = tmp_path / "mañana 1.PNG"
    path.write_bytes(cv2.imencode(".png", stored)[1])
    source = open_source(path)
    assert source.is_still and np.array_equal(next(source.frames)[0], RGB)


def test_exif_rotation(tmp_path):
    jpeg = cv2.imencode(".jpg", PICTURE)[1].tobytes()
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    segment = b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif
    (tmp_path / "phone.jpg").write_bytes(jpeg[:2] + segment + jpeg[2:])
    image = read_image(tmp_path / "phone.jpg")
    assert image.shape == (64, 32, 3) and image[0].mean() > 200 > image[-1].mean()


def test_a_rotated_phone_video(tmp_path):
    path = write_video(tmp_path / "vidéo 1.MP4", [RGB] * 3)
    content = bytearray(path.read_bytes())
    struct.pack_into(">5i", content, content.index(b"tkhd") + 44, 0, 1 << 16, 0, -1 << 16, 0)
    path.write_bytes(content)
    frame, _ = next(open_source(path).frames)
    assert frame.shape == (64, 32, 3) and frame[0].mean() > 200 > frame[-1].mean()


def test_frames_are_counted_as_people_count(tmp_path):
    for number in (10, 2, 1):
        write_image(tmp_path / f"{number}.png", flat(number))
    (tmp_path / "._1.png").write_text("macOS")
    assert levels_and_times(open_source(tmp_path, fps=10)) == [(1, 0), (2, 0.1), (10, 0.2)]


@given(
    st.sampled_from(
        ["{n} {t} {f} [rgb]", "{n} {t} {f}", "{n} {t} 7.5 {f} [rgb]", "-1 0.0 {t} {f}"]
    ),
    st.sampled_from(["\n", "\r\n", " \n\n"]),
    st.sampled_from(["ppm", "png"]),
    st.booleans(),
)
def test_dumper_folders(tmp_path_factory, row, newline, suffix, by_parent):
    folder, rows = tmp_path_factory.mktemp("dump") / "left", []
    for number, offset in enumerate((0, 0.05, 0.25)):
        write_image(folder / f"{number:08d}.{suffix}", flat(number))
        rows.append(
            row.format(n=number, t=f"{1798880639.25 + offset:.6f}", f=f"{number:08d}.{suffix}")
        )
    (folder / "data.log").write_bytes(newline.join(rows).encode())
    source = open_source(folder.parent if by_parent else folder)
    assert levels_and_times(source) == [(0, 0), (1, 0.05), (2, 0.25)]


def test_missing_dumper_frames_are_skipped_with_one_warning(tmp_path, caplog):
    write_image(tmp_path / "2.png", flat(2))
    (tmp_path / "data.log").write_text("0 1.0 0.png\n1 1.5 1.png\n2 2.0 2.png\n")
    assert levels_and_times(open_source(tmp_path)) == [(2, 1.0)]
    assert len(caplog.records) == 1 and "2 of 3" in caplog.text


def test_a_dumped_video_takes_the_logged_times(tmp_path):
    write_video(tmp_path / "video.mkv", [flat(0)] * 2)
    (tmp_path / "data.log").write_text("0 5.0 [rgb]\n1 5.4 [rgb]\n")
    assert levels_and_times(open_source(tmp_path)) == [(0, 0), (0, 0.4)]


@pytest.mark.parametrize("suffix", ("avi", "mp4", "mkv"))
def test_a_truncated_video_is_an_error(tmp_path, suffix):
    noise = np.random.default_rng(0).integers(0, 255, (90, 48, 48, 3), np.uint8)
    path = write_video(tmp_path / f"cut.{suffix}", noise)
    assert len(list(open_source(path).frames)) == 90
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UserError, match="cut short"):
        list(open_source(path).frames)


@pytest.mark.parametrize("order", ("grbg", "rggb", "bggr", "gbrg"))
def test_each_bayer_order_gives_the_right_colour(order):
    colour = {"r": 200, "g": 100, "b": 20}
    mosaic = np.tile(np.array([colour[c] for c in order], np.uint8).reshape(2, 2), (16, 16))
    assert decode(mosaic, 32, order)[9, 9].tolist() == [200, 100, 20]
    assert np.ptp(decode(mosaic, 32, "mono")) <= 1


def test_a_true_mono_picture_is_left_alone():
    assert np.array_equal(decode(PICTURE, 64, "mono"), PICTURE)
