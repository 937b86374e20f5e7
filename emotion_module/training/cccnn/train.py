"""Trains the default recogniser: photographs, then speech, then what must not move its answer."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from emotion_module.config.resolver import resolve
from emotion_module.labels import EMOTIONS
from emotion_module.recognizers.cccnn.network import Inputs
from emotion_module.training.cccnn.lessons import TALK_CANVAS, still_lessons, talk_lessons
from emotion_module.training.cccnn.network import DefaultNetwork, StillNetwork, TalkerNetwork
from emotion_module.training.cccnn.pretrain import augmented_faces, pretrain
from emotion_module.training.cccnn.refine import refine
from emotion_module.training.cccnn.speech import train_motion
from emotion_module.training.cccnn.warm_start import load_still_network
from emotion_module.training.common.pools import Pool
from emotion_module.training.common.quantise import export_quantised
from emotion_module.training.common.recipe import Job
from emotion_module.training.common.scenes import empty_scenes, scenery
from emotion_module.training.common.still_pool import StillPool, plain_faces, targets_of
from emotion_module.training.common.talkers import load_talks
from emotion_module.vision.history import FRAMES

# All the heavy ones. The first layer has one input, and is faster as it is.
INTEGER_LAYERS = (*(f"face_channel.{index}/" for index in range(1, 5)), "cross_channel")
STRANGERS = 4000  # faces whose hidden layer is summed up in the model, for fine-tuning


def _calibrate(still: StillNetwork, faces: Tensor, targets: Tensor) -> None:
    """Trained on shares of votes, the network is too unsure of the most voted emotion."""
    logits, most_voted = still(faces), targets.argmax(dim=1)
    scales = torch.linspace(0.5, 2.5, 41)
    best = min(scales, key=lambda s: functional.cross_entropy(s * logits, most_voted).item())
    still.output.weight.mul_(best)
    still.output.bias.mul_(best)


def _second_moments(talker: TalkerNetwork, faces: Tensor) -> list[list[float]]:
    """Of the hidden layer with a 1 appended: enough to tell what a new last layer would change."""
    speech = (torch.arange(len(faces)) % 2).float()[:, None]
    batches = zip(faces.split(256), speech.split(256), strict=True)
    hidden = functional.pad(torch.cat([talker(*batch)[1] for batch in batches]), (0, 1), value=1.0)
    return (hidden.T @ hidden / len(hidden)).double().numpy().round(4).tolist()


def train(job: Job) -> None:
    recipe, region, rng = (
        job.recipe,
        job.region("face_region"),
        np.random.default_rng(job.recipe.seed),
    )
    inputs = Inputs(region, FRAMES - 1, job.region("motion_region"), "changes", True)
    pool, talks = StillPool.load(job), load_talks(job, TALK_CANVAS)
    voted = [face for face in pool.held_out if face.still.target.any()]
    faces, votes = plain_faces(voted, region), targets_of(voted)
    if recipe.start_from:
        seen = augmented_faces(pool.draw(512, rng), region, rng)
        still = load_still_network(resolve("model", recipe.start_from), recipe.dropout, seen)
    else:
        still = pretrain(job, pool, faces, votes)
    lessons = [still_lessons(job, name, each) for name, each in pool.training.items()]
    stills, people = Pool(lessons, recipe.stills.values()), talk_lessons(job, talks)
    motion = train_motion(job, inputs, talks, stills.draw(recipe.made_up_sequences, rng))
    torch.manual_seed(recipe.seed)
    talker = TalkerNetwork(still)

    def validate() -> str:
        right = (still(faces).argmax(dim=1) == votes.argmax(dim=1)).float().mean()
        return f"held out: loss {functional.cross_entropy(still(faces), votes):.3f}, {right:.1%}"

    talkers, backdrops = Pool(people, [1.0] * len(people)), scenery(empty_scenes(job), rng)
    refine(job, talker, stills, talkers, backdrops, validate)
    with torch.no_grad():
        _calibrate(still, faces, votes)
        still.output.bias[EMOTIONS.index("happiness")] += recipe.smile_bias
        strangers = _second_moments(talker, plain_faces(pool.draw(STRANGERS, rng), region))
    metadata = job.describe(
        kind="cccnn",
        classes=EMOTIONS,
        extras=DefaultNetwork.EXTRAS,
        strangers=strangers,
        **inputs._asdict(),
    )
    size = (len(faces), FRAMES - 1, inputs.motion_region.rows, inputs.motion_region.columns)
    examples = {"face": faces, "motion": 0.1 * torch.randn(size)}
    network, outputs = DefaultNetwork(talker, motion), ["logits", "hidden", "extras"]
    export_quantised(
        job, network, examples, outputs, metadata, INTEGER_LAYERS, lambda a: a.argmax(1)
    )
