"""Every recipe, shrunk to a few steps on a few real faces."""

import gzip
import shutil
from itertools import islice

import pytest
import yaml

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
    for name, keep in (("lfw-expressions", slice(1, 300)), ("javanese", slice(1, 10))):
        lines = (data / name / "labels.csv").read_text().splitlines()
        (folder / name).mkdir()
        rows = [f"{data / name}/{line}" for line in lines[keep]]
        (folder / name / "labels.csv").write_text("\n".join([lines[0], *rows]))
    (folder / "ferplus").mkdir()
    with gzip.open(data / "ferplus" / "fer2013.csv.gz", "rt") as pixels:
        (folder / "ferplus" / "fer2013.csv").write_text("".join(islice(pixels, 1500)))
    with (data / "ferplus" / "fer2013new.csv").open() as votes:
        (folder / "ferplus" / "fer2013new.csv").write_text("".join(islice(votes, 1500)))
    (folder / "no-faces").mkdir()
    for scene in sorted((data / "no-faces").iterdir())[:3]:
        shutil.copy(scene, folder / "no-faces")
    (folder / "mediapipe").symlink_to(data / "mediapipe")
    return folder


@pytest.mark.parametrize("name", ("default", "paper", "follower", "likeness", "shape"))
def test_a_recipe_makes_a_model(cli, small, woman, tmp_path, name):
    recipe = yaml.safe_load((MODELS / "recipes" / f"{name}.yaml").read_text())
    recipe |= {"stills": {"lfw-expressions": 1}, "steps": 3, "batch": 8, "motion_steps": 2}
    recipe |= {"made_up_sequences": 40, "cross_validate": False}
    (tmp_path / "tiny.yaml").write_text(yaml.safe_dump(recipe))
    work = small / "runs" / name
    status, _, messages = cli("train", tmp_path / "tiny.yaml", "--data", small, "--work", work)
    assert status == 0, messages
    kind = "cccnn" if name in ("default", "paper") else name
    assert ModelFile(work / "tiny.onnx", kind).metadata["recipe"]["steps"] == 3
    if kind == "cccnn":
        (face,) = Pipeline(model=work / "tiny.onnx").process(woman["sad"], 0).faces
        assert sum(face.valence.values()) == pytest.approx(1, abs=1e-4)


def test_a_recipe_makes_the_unit_table(cli, small, tmp_path):
    recipe = yaml.safe_load((MODELS / "recipes" / "units.yaml").read_text())
    (tmp_path / "tiny.yaml").write_text(
        yaml.safe_dump(recipe | {"stills": {"ferplus": 1}, "steps": 3})
    )
    assert (
        cli("train", tmp_path / "tiny.yaml", "--data", small, "--work", tmp_path / "work")[0] == 0
    )
    assert (
        tuple(yaml.safe_load((tmp_path / "work" / "tiny.yaml").read_text())["units"])
        == ACTION_UNITS
    )


def test_the_papers_network_has_its_published_layers():
    from emotion_module.training.cccnn.networks import PaperNetwork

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
