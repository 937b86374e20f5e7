"""Scores as text."""

from typing import Any

from emotion_module.evaluation.protocols import PAPER

MAX_PEOPLE_LISTED = 60
TITLES = {
    "valence": "valence, most probable",
    "label": "valence, as the robot decides",
    "emotions": "basic emotion, most probable",
    "emotions_by_majority": "basic emotion, by FER+'s published majority protocol",
}
MOST_VOTED = ", against each image's most voted emotion"


def rate_line(name: str, rate: dict[str, Any]) -> str:
    low, high = rate["interval"]
    return f"  {name:<16} {rate['accuracy']:6.1%}  ({low:.1%} to {high:.1%}, n={rate['count']})"


def describe_scores(condition: str, scores: dict[str, Any]) -> str:
    lines = [f"== {condition.replace('_', ' ')} (95% intervals)"]
    for key, scored in scores.items():
        is_voted = "emotions_by_majority" in scores and key != "emotions_by_majority"
        lines += [TITLES[key] + MOST_VOTED * is_voted, rate_line("accuracy", scored)]
        lines.append(f"  {'balanced':<16} {scored['balanced_accuracy']:6.1%}")
        lines += [rate_line(f"  {name}", rate) for name, rate in scored["recall"].items()]
    people = scores["valence"]["people"]
    if len(people) > MAX_PEOPLE_LISTED:
        lines.append(f"the {len(people)} people's own results are in the JSON")
    elif people:
        lines += [
            "most probable valence, by person",
            *(rate_line(name, rate) for name, rate in people.items()),
        ]
    return "\n".join(lines)


def describe_false_reactions(figures: dict[str, Any]) -> str:
    people = figures["people"] if len(figures["people"]) <= MAX_PEOPLE_LISTED else {}
    rows = (
        f"  {name:<16} {own['not_neutral']:11.1%} {own['negative']:9.1%} {own['per_minute']:19.1f} "
        f"{own['speaking']:9.0%}"
        for name, own in (*people.items(), ("mean of people", figures))
    )
    heading = f"{'':<19}not neutral  negative  reactions a minute  speaking"
    return "\n".join(["== false reactions on neutral video, from a cold start", heading, *rows])


def describe_protocol(training: str, test: str, figures: dict[str, Any]) -> str:
    accuracy, balanced = figures["accuracy"], figures["balanced_accuracy"]

    def spread(figure: dict[str, Any]) -> str:
        return f"{100 * figure['mean']:.1f} +- {100 * figure['deviation']:.1f}"

    return "\n".join(
        [
            f"{'':<7}{'train, test':<34}accuracy",
            f"{'ours':<7}{f'{training}, {test}':<34}{spread(accuracy)}"
            f"   (balanced {spread(balanced)}; n={len(accuracy['runs'])})",
            *(f"{'paper':<7}{', '.join(pair):<34}{m} +- {d}" for pair, (m, d) in PAPER.items()),
        ]
    )
