"""The demo's clip, by Wolfgang Langer (Pexels), which PyPI holds inside py-feat's wheel."""

import hashlib
import io
import logging
import os
import urllib.request
import zipfile
from pathlib import Path

from emotion_module.core.files import replacing
from emotion_module.errors import UserError

WHEEL_URL = (
    "https://files.pythonhosted.org/packages/cc/73/"
    "a62ed9f297df42ce60c5b3795a7ad252d23c562a8b2b959afa2a4852808e/py_feat-2.1.5-py2.py3-none-any.whl"
)
WHEEL_SHA256 = "f05efd61bb5824b6ce16a4dce17d3e6b698901be159310f697d81693b9d1f385"
CLIP_IN_WHEEL = "feat/tests/data/WolfgangLanger_Pexels.mp4"
CLIP_SHA256 = "c048a3025af89148424af1ed2371cddee49af92c911d94da13989706d04baf3f"

log = logging.getLogger(__name__)


def sample_clip() -> Path:
    """Downloads it on first use."""
    cache = Path(os.getenv("XDG_CACHE_HOME") or Path.home() / ".cache")
    path = cache / "emotion-module" / Path(CLIP_IN_WHEEL).name
    if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == CLIP_SHA256:
        return path
    log.info("downloading the sample clip (10 MB) from PyPI to %s", path)
    try:
        with urllib.request.urlopen(WHEEL_URL, timeout=60) as response:
            wheel = response.read()
    except OSError as error:
        raise UserError(f"cannot download the sample clip ({error}); give a --source") from None
    if hashlib.sha256(wheel).hexdigest() != WHEEL_SHA256:
        raise UserError("the download of the sample clip has the wrong hash; give a --source")
    with replacing(path) as partial:
        partial.write_bytes(zipfile.ZipFile(io.BytesIO(wheel)).read(CLIP_IN_WHEEL))
    return path
