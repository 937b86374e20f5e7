"""Every recipe, shrunk to a few steps on a few real faces."""

import gzip
import shutil
from itertools import islice

import pytest
import yaml
from support import run_released

from emotion_module import Pipeline
from emotion_module.config.resolver import MODELS
from emotion_module.core.model_file import ModelFile
from emotion_module.errors import UserError
from emotion_module.labels import ACTION_UNITS
from emotion_module.training.common.recipe import Recipe

torch = pytest.importorskip("torch", reason="PyTorch, of the train extra, is not installed")


@pytest.fixture(scope="module")
def small(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    tables = {"lfw-expressions": slice(1, 300), "javanese": slice(1, 3), "calm-talk": slice(12, 14)}
    for name, keep in tables.items():
        lines = (data / name / "labels.csv").read_text().splitlines()
        (folder / name).mkdir()
        rows = [f"{data / name}/{line}" for line in lines[keep]]
        (folder / name / "labels.csv").write_text("\n".join([lines[0], *rows]))
    (folder / "ferplus").mkdir()
    with gzip.open(data / "ferplus" / "fer2013.csv.gz", "rt") as pixels:
        (folder / "ferplus" / "fer2013.csv").write_text("".join(islice(pixels, 1500)))
    with (data / "ferplus" / "fer2013new.csv").open() as votes:
        (folder / "ferplus" / "fer2013new.csv").write_text("".join(islice(votes, 1500)))
    for name in ("no-faces", "houses", "fairface", "genki", "masks", "street", "turned"):
        (folder / name).mkdir()
        for picture in sorted((data / name).iterdir())[:6]:
            shutil.copy(picture, folder / name)
    for teacher in ("mediapipe", "yunet"):
        (folder / teacher).symlink_to(data / teacher)
    return folder


def shrunk(recipe, folder, **changes):
    content = yaml.safe_load(recipe.read_text())
    content["stills"] = {k: v for k, v in content["stills"].items() if k != "ferplus"}
    content |= {"steps": 3, "batch": 8, "motion_steps": 2, "made_up_sequences": 40, **changes}
    (folder / "tiny.yaml").write_text(yaml.safe_dump(content))
    return folder / "tiny.yaml"


@pytest.mark.parametrize("name", ("default", "paper", "detector", "follower", "likeness", "shape"))
def test_a_recipe_makes_a_model(cli, small, woman, tmp_path, name):
    recipe, work = (
        shrunk(MODELS / "recipes" / f"{name}.yaml", tmp_path, refine_steps=2),
        small / "runs" / name,
    )
    status, _, messages = cli("train", recipe, "--data", small, "--work", work, "--threads", 1)
    assert status == 0, messages
    kind = "cccnn" if name in ("default", "paper") else name
    assert ModelFile(work / "tiny.onnx", kind).metadata["recipe"]["steps"] == 3
    if kind == "cccnn":
        (face,) = Pipeline(model=work / "tiny.onnx").process(woman["sad"], 0).faces
        assert sum(face.valence.values()) == pytest.approx(1, abs=1e-4)
        assert name == "paper" or face.label == "negative"  # as the model that it starts from


@pytest.mark.parametrize("name", ("default", "follower", "likeness", "shape"))
def test_a_released_recipe_resumes_from_a_released_checkpoint(cli, small, release, tmp_path, name):
    recipe = shrunk(release / "models" / "recipes" / f"{name}.yaml", tmp_path)
    words = ("train", recipe, "--data", small, "--work", small / "released" / name, "--threads", 1)
    after_one_step = (
        "import sys; from emotion_module.training import loop; from emotion_module.cli import main;"
        "loop.CHECKPOINT_SECONDS = 0; save = loop._save;"
        "loop._save = lambda *state: sys.exit(save(*state)); main.main(sys.argv[1:])"
    )
    run_released(release, "-c", after_one_step, *words)
    (checkpoint,) = (small / "released" / name).glob("*.pt")
    before = torch.load(checkpoint)
    status, _, messages = cli(*words)
    assert status == 0, messages
    after = torch.load(checkpoint)
    batches = [v for k, v in after["network"].items() if k.endswith("num_batches_tracked")]
    assert (before["step"], after["step"], batches[0]) == (1, 3, 3)


def test_a_recipe_makes_the_unit_table(cli, small, tmp_path):
    recipe = yaml.safe_load((MODELS / "recipes" / "units.yaml").read_text())
    (tmp_path / "tiny.yaml").write_text(
        yaml.safe_dump(recipe | {"stills": {"lfw-expressions": 1}, "steps": 3})
    )
    assert (
        cli("train", tmp_path / "tiny.yaml", "--data", small, "--work", small / "runs" / "units")[0]
        == 0
    )
    assert (
        tuple(yaml.safe_load((small / "runs" / "units" / "tiny.yaml").read_text())["units"])
        == ACTION_UNITS
    )


def test_the_papers_network_has_its_published_layers():
    from emotion_module.training.paper.network import PaperNetwork

    network = PaperNetwork(0).eval()
    face, motion = torch.zeros(1, 1, 64, 48), torch.zeros(1, 4, 64, 48)
    assert network.face_channel(face).shape[1:] == (20, 12, 8)
    assert network.motion_channel(motion).shape[1:] == (10, 12, 8)
    assert [output.shape[1] for output in network(face, motion)] == [3, 250]


@pytest.mark.parametrize("optimizer", ("muon", "momentum"))
def test_a_resumed_run_equals_an_unbroken_one(tmp_path, monkeypatch, optimizer):
    from emotion_module.training.common import loop

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    recipe = Recipe(kind="any", steps=6, optimizer=optimizer)

    def train(checkpoint, broken_after=None):
        torch.manual_seed(0)
        network, losses = torch.nn.Conv2d(16, 16, 3), []

        def loss(rng):
            if len(losses) == broken_after:
                raise KeyboardInterrupt
            losses.append(
                network(torch.tensor(rng.random((2, 16, 4, 4))).float()).float().square().mean()
            )
            return losses[-1]

        loop.fit(network, loss, recipe, tmp_path / checkpoint)
        return network.weight, losses

    unbroken, losses = train("a.pt")
    with pytest.raises(KeyboardInterrupt):
        train("b.pt", broken_after=4)
    resumed, last_losses = train("b.pt")
    assert len(last_losses) == 2 and torch.equal(resumed, unbroken) and losses[-1] < losses[0]
    with pytest.raises(UserError, match="another recipe"):
        loop.fit(torch.nn.Conv2d(16, 16, 3), None, Recipe(kind="any", steps=7), tmp_path / "a.pt")
