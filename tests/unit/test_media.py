"""Files as cameras, phones and yarpdatadumper leave them."""

import os
import struct
import subprocess

import cv2
import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import missing, write_image, write_video
from tiled_heic import tiled_heic

from emotion_module.errors import UserError
from emotion_module.media.images import read_image
from emotion_module.media.sources import open_source
from emotion_module.robot.pixels import decode
from emotion_module.sim.private_yarp import find_program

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
    (tmp_path / "data.log").write_text("0 5.0 frame_00000000\n1 5.4 frame_00000001\n")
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


SOUND = "-f lavfi -i sine=d={} -c:a {}"


@pytest.fixture(scope="module")
def ffmpeg(tmp_path_factory):
    """Converts two seconds of a moving 320x240 pattern, or the file `source`."""
    if not (program := find_program("ffmpeg")):
        missing("yarp", "ffmpeg, which comes with YARP's environment, is not installed")
    folder = tmp_path_factory.mktemp("videos")

    def convert(name, options="", before="", source=None):
        given = ["-i", source] if source else ["-f", "lavfi", "-i", "testsrc=d=2:r=25"]
        words = [program, "-y", "-v", "error", *before.split(), *given, *options.split()]
        subprocess.run([*words, folder / name], check=True)
        return folder / name

    return convert


@pytest.mark.parametrize(
    ("name", "options", "width"),
    [
        ("camcorder.MTS", "-flags +ilme+ildct", 320),
        ("disc.mpg", "-c:v mpeg2video -flags +ilme+ildct -q:v 2", 320),
        ("tape.dv", "-vf scale=720:576,setfield=bff -aspect 4:3 -pix_fmt yuv420p", 768),
        ("squeezed.mp4", "-vf scale=160:240,setsar=2", 320),
        ("long sound.mkv", SOUND.format(5, "flac"), 320),
        ("long sound.mp4", SOUND.format(5, "aac"), 320),
        ("long sound.avi", SOUND.format(5, "pcm_s16le") + " -q:v 2", 320),
        ("long sound.flv", SOUND.format(5, "aac") + " -q:v 2", 320),
        ("animation.gif", "", 320),
        (os.fsdecode(b"caf\xe9 %03d.mp4"), "", 320),
    ],
    ids=ascii,
)
def test_videos_as_cameras_and_editors_write_them(ffmpeg, name, options, width):
    plain = next(open_source(ffmpeg("plain.mkv", "-c:v ffv1")).frames)[0]
    frames, times = zip(*open_source(ffmpeg(name, options)).frames, strict=True)
    assert times == pytest.approx(np.arange(50) / 25, abs=0.002)
    assert frames[0].shape == (width * 3 // 4, width, 3)
    assert cv2.absdiff(cv2.resize(frames[0], (320, 240)), plain).mean() < 12


@pytest.mark.parametrize("suffix", ("mp4", "mov", "mkv"))
def test_a_trimmed_video_is_whole(ffmpeg, suffix):
    whole = ffmpeg("whole.mp4", SOUND.format(2, "aac") + " -g 40")
    trimmed = ffmpeg(f"trimmed.{suffix}", "-c copy", "-ss 1", whole)
    assert len(list(open_source(trimmed).frames)) == (50 if suffix == "mkv" else 25)


@pytest.mark.parametrize("name", ("a.mp4", "a.mkv", "a.avi", "a.MTS"))
@pytest.mark.parametrize("kept", (0.4, 0.75))
def test_a_cut_video_with_sound_gives_its_frames_and_an_error(ffmpeg, name, kept):
    path = ffmpeg(name, SOUND.format(2, "aac") + " -g 1" + " -movflags faststart" * ("4" in name))
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    frames = open_source(path).frames
    assert next(frames)[1] == 0
    with pytest.raises(UserError, match="cut short"):
        list(frames)


@pytest.mark.parametrize("flip", ("", "-display_hflip", "-display_vflip"))
@pytest.mark.parametrize("turn", (0, 90, 180, 270))
def test_a_turned_or_mirrored_video_is_as_players_show_it(ffmpeg, turn, flip):
    flags = f"-display_rotation {turn} {flip}"
    stored = ffmpeg("stored.mp4", "-c copy", flags, ffmpeg("one.mp4", "-frames:v 1"))
    shown = read_image(ffmpeg("shown.png", "-update 1", source=stored))
    assert cv2.absdiff(next(open_source(stored).frames)[0], shown).mean() < 3


def test_a_video_is_written_under_a_latin_1_name(tmp_path):
    path = write_video(tmp_path / os.fsdecode(b"caf\xe9.avi"), [flat(80)] * 2)
    assert [round(frame.mean(), -1) for frame, _ in open_source(path).frames] == [80, 80]


@pytest.mark.parametrize("name", ("phone.HEIC", "saved.jfif", "no suffix"))
def test_photographs_as_phones_and_browsers_save_them(tmp_path, name):
    picture, exif = PIL.Image.fromarray(cv2.resize(RGB, (512, 256))), PIL.Image.Exif()
    exif[0x112] = 6
    picture.save(tmp_path / name, "JPEG", exif=exif)
    if "HEIC" in name:
        (tmp_path / name).write_bytes(tiled_heic(np.hsplit(np.array(picture), 2)))
    for source in (tmp_path / name, tmp_path)[: 1 + ("." in name)]:
        ((image, _),) = open_source(source).frames
        assert image.shape == (512, 256, 3) and image[0].mean() > 200 > image[-1].mean()


def test_files_that_a_folder_skips_are_named(tmp_path, caplog):
    write_image(tmp_path / "1.png", flat(1))
    (tmp_path / "2.DNG").touch()
    assert open_source(tmp_path).count == 1 and "skipping its .dng files" in caplog.text


@pytest.mark.parametrize("suffix", ("png", "ppm", "tiff"))
def test_twelve_bits_of_colour_in_sixteen(tmp_path, suffix):
    cv2.imwrite(str(tmp_path / f"deep.{suffix}"), RGB * np.uint16(16) * np.uint16((0, 0, 1)))
    assert read_image(tmp_path / f"deep.{suffix}")[0, 0].tolist() == [255, 0, 0]


@pytest.mark.parametrize(("name", "side"), [("a.gif", 16000), ("a.gif", 12000), ("a.pgm", 12000)])
@pytest.mark.filterwarnings("ignore:Image size")
def test_a_huge_picture_is_refused_by_its_header(tmp_path, name, side):
    size = struct.pack("<HH", side, side)
    frame = b",\0\0\0\0" + size + b"\0\2\2D\1\0"
    gif = b"GIF89a" + size + b"\x80\0\0" + bytes(6) + frame * 2 + b";"
    (tmp_path / name).write_bytes(gif if "gif" in name else b"P5 %d %d 255 " % (side, side))
    with pytest.raises(UserError, match="10,000 px"):
        list(open_source(tmp_path / name).frames)


@pytest.mark.parametrize("rows", (1, 3))
def test_a_dumped_video_that_disagrees_with_its_log(tmp_path, rows):
    write_video(tmp_path / "video.mkv", [flat(0)] * 2)
    (tmp_path / "data.log").write_text("".join(f"{n} 5.{n} frame_{n:08d}\n" for n in range(rows)))
    with pytest.raises(UserError, match=f"2 frames and its data.log lists {rows}"):
        list(open_source(tmp_path).frames)
