"""Scenes for lecture 14: text models and neural networks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from contourpy import contour_generator
from matplotlib import font_manager
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.figures.artists import create_marker, draw_class_points
from course_utils.figures.gallery import explore, show
from course_utils.figures.number_format import use_unicode_minus
from course_utils.figures.scene import Scene, Slider, TextBox, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    COMPARISON_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    NEGATIVE_COLOUR,
    OPTIMUM_COLOUR,
    POSITIVE_COLOUR,
    PROBABILITY_COLORMAP,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.feature_names import align_columns
from course_utils.maths.linear_model import Model, fit
from course_utils.maths.logistic import logit, sigmoid
from course_utils.maths.losses import cross_entropy_from_logits
from course_utils.maths.network import Network, add_scaled_network, train_network
from course_utils.maths.validation import validate_features_and_labels
from course_utils.maths.words import tokenize_text, word_pairs

__all__ = ["loss_between_networks", "network_in_training", "next_word_mixture", "typed_review"]

BAND_EDGES = logit(np.linspace(0, 1, 6))
MAX_ROWS = 8  # number of word rows that fit in `typed_review`
LEFT_TO_RIGHT_MARK = "\u200e"  # keeps a number to the right of a Hebrew word


class _WordContribution(NamedTuple):
    """One row of `typed_review`."""

    label: str
    value: float | None  # count × weight; None for a word outside the vocabulary


class _TextLine(NamedTuple):
    """One line of text in the label panel of `typed_review`."""

    text: str
    y: float
    colour: str


def _format_word(word: str, max_length: int = 13) -> str:
    """Truncate `word` to `max_length`, and replace characters that the font lacks with a box."""
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    truncated = word if len(word) <= max_length else word[: max_length - 1] + "…"
    return "".join(
        character if font.get_char_index(ord(character)) else "□" for character in truncated
    )


@lru_cache(maxsize=1000)
def _create_text_path(text: str) -> Path:
    """Return the outline of `text` in points, right-aligned and vertically centred at the origin.

    A keystroke changes at most one row, and a cached path renders much faster than a `Text`.
    """
    outline = TextPath((0, 0), text)
    return outline.transformed(Affine2D().translate(-np.asarray(outline.vertices)[:, 0].max(), -3))


def _list_contributions(
    counts: Counter[str], weight_by_word: dict[str, float]
) -> list[_WordContribution]:
    """List word contributions by decreasing magnitude; the last row sums any that do not fit."""
    values = {
        word: count * weight_by_word[word]
        for word, count in counts.items()
        if word in weight_by_word
    }
    words = sorted(counts, key=lambda word: -abs(values.get(word, 0)))
    displayed_words = words if len(words) <= MAX_ROWS else words[: MAX_ROWS - 1]
    rows = []
    for word in displayed_words:
        suffix = f" ×{counts[word]}" if counts[word] > 1 else ""
        label = _format_word(word) + LEFT_TO_RIGHT_MARK + suffix
        rows.append(_WordContribution(label, values.get(word)))
    if remaining_words := words[len(displayed_words) :]:
        label = f"({format_message_inline('text_and_networks.other_words')}{LEFT_TO_RIGHT_MARK})"
        rows.append(_WordContribution(label, sum(values.get(word, 0) for word in remaining_words)))
    return rows


@explore.add
def typed_review(model: Model, vocabulary: Sequence[str]) -> Scene:
    """Plot each typed word's contribution to the score, and the resulting probability.

    Parameters
    ----------
    model : Model
        A logistic regression fitted to word counts.
    vocabulary : sequence of str
        The word of each weight in `model`.

    Returns
    -------
    Scene
        The text box `text` holds the review. The readout gives the intercept b, the score z and the
        probability p.

    Raises
    ------
    ValueError
        If `vocabulary` and `model.weights` differ in length.

    Examples
    --------
    >>> model = fit([[1, 0], [0, 1]], [0, 1], l2=0.1)
    >>> typed_review(model, ["stale", "great"]).update(text="Great coffee")
    'b = 0.00    z = 1.18    p = 0.76'
    """
    if len(vocabulary) != len(model.weights):
        sizes = {"weights": len(model.weights), "words": len(vocabulary)}
        raise ValueError(format_message("text_and_networks.wrong_vocabulary", **sizes))
    weight_by_word = dict(zip(vocabulary, model.weights.tolist(), strict=True))

    figure, (label_ax, contribution_ax, sigmoid_ax) = create_figure(
        3, height=3.6, width_ratios=[0.85, 1, 1.1]
    )
    label_ax.set(xlim=(0, 1), ylim=(MAX_ROWS - 0.5, -0.5))
    label_ax.set_axis_off()
    labels = PathCollection([], offset_transform=label_ax.transData, linewidths=0)
    labels.set(transform=Affine2D().scale(1 / 72) + figure.dpi_scale_trans)
    label_ax.add_collection(labels, autolim=False).set(clip_on=False, in_layout=False)
    bars = contribution_ax.hlines(range(MAX_ROWS), 0, 0, linewidth=13)
    contribution_ax.axvline(0, color=MUTED_COLOUR, linewidth=1)
    contribution_ax.set(xlabel=format_message("text_and_networks.contribution"), xlim=(-1.3, 1.3))
    contribution_ax.set(ylim=label_ax.get_ylim(), yticks=[])
    contribution_ax.spines["left"].set_visible(False)
    scores = np.linspace(-6.5, 6.5, 131)
    sigmoid_ax.plot(scores, sigmoid(scores), color=FOREGROUND_COLOUR)
    sigmoid_ax.set(
        xlabel=format_message("common.score"), ylabel=format_message("text_and_networks.five_stars")
    )
    marker = create_marker(sigmoid_ax)

    def update(text: str) -> str:
        counts = Counter(tokenize_text(text))
        rows = _list_contributions(counts, weight_by_word)
        lines: list[_TextLine] = []
        for index, row in enumerate(rows):
            value_text = "?" if row.value is None else use_unicode_minus(f"{row.value:+z.2f}")
            colour = MUTED_COLOUR if row.value is None else FOREGROUND_COLOUR
            lines.append(
                _TextLine(f"{LEFT_TO_RIGHT_MARK}{row.label}   {value_text}", index, colour)
            )
        unknown_count = sum(count for word, count in counts.items() if word not in weight_by_word)
        footer = format_message("text_and_networks.unknown_words", count=unknown_count)
        lines += [
            _TextLine(line, MAX_ROWS + 0.1 + 0.5 * index, MUTED_COLOUR)
            for index, line in enumerate(footer.splitlines())
        ]
        labels.set_paths([_create_text_path(line.text) for line in lines])
        labels.set_offsets([(1, line.y) for line in lines])
        labels.set_facecolor([line.colour for line in lines])
        values = [row.value or 0 for row in rows]
        bars.set_segments([[(0, index), (value, index)] for index, value in enumerate(values)])
        bars.set_color([POSITIVE_COLOUR if value > 0 else NEGATIVE_COLOUR for value in values])
        z = model.intercept + sum(values)
        marker.set_data([np.clip(z, -6.5, 6.5)], [float(sigmoid(z))])
        # An arrowhead indicates a score outside the x limits.
        marker.set_marker("o" if abs(z) <= 6.5 else ">" if z > 0 else "<")
        return f"b = {model.intercept:z.2f}    z = {z:z.2f}    p = {sigmoid(z):.2f}"

    text_box = TextBox(
        format_message_inline("text_and_networks.review"), "Great coffee, but a little stale"
    )
    animated_artists = [labels, bars, marker]
    return Scene(
        figure, "text_and_networks.review_alt", {"text": text_box}, update, animated_artists
    )


def _estimate_next_word_probabilities(
    training_texts: Iterable[str], vocabulary: Sequence[str], other_corpora: list[Iterable[str]]
) -> list[FloatArray]:
    """Estimate bigram and unigram probabilities from `training_texts`, and apply them.

    The result has one array of shape (2, n_pairs) for `training_texts` and for each of
    `other_corpora`. Its rows are P(word | previous) and P(word).
    """
    pairs = [word_pairs(texts, vocabulary) for texts in [training_texts, *other_corpora]]
    counts = np.zeros((len(vocabulary) + 1, len(vocabulary) + 1))
    np.add.at(counts, pairs[0], 1)
    row_totals = np.maximum(counts.sum(axis=1), 1)
    unigrams = counts.sum(axis=0) / counts.sum()
    return [
        np.array([counts[previous_ids, next_ids] / row_totals[previous_ids], unigrams[next_ids]])
        for previous_ids, next_ids in pairs
    ]


def _compute_word_losses(probabilities: FloatArray, alpha: float) -> FloatArray:
    """Compute each word's loss under the mixture with bigram weight `alpha`."""
    with np.errstate(divide="ignore"):  # a probability of 0 correctly gives an infinite loss
        return np.asarray(-np.log(alpha * probabilities[0] + (1 - alpha) * probabilities[1]))


@explore.add
def next_word_mixture(
    training: Iterable[str], held_out: Iterable[str], vocabulary: Sequence[str], sentence: str
) -> Scene:
    """Plot the losses and perplexity of a mixture of a bigram and a unigram model.

    Parameters
    ----------
    training : iterable of str
        Texts from which both models are estimated.
    held_out : iterable of str
        Texts for the held-out perplexity.
    vocabulary : sequence of str
        Known words. All other words count as one unknown token.
    sentence : str
        A sentence of 2 to 12 words, whose per-word losses are plotted.

    Returns
    -------
    Scene
        The slider `alpha` sets the weight of the bigram model: 0 ignores the previous word, and 1
        uses only pair counts. The readout gives the training (○) and held-out (●) perplexity.

    Raises
    ------
    ValueError
        If `sentence` has fewer than 2 or more than 12 words.

    Examples
    --------
    >>> scene = next_word_mixture(["a b"] * 3 + ["a a"], ["b a"], ["a", "b"], "a b")
    >>> scene.update(alpha=1)
    'exp(J):   ○ 2      ● ∞'
    """
    words = tokenize_text(sentence)
    if not 2 <= len(words) <= 12:
        raise ValueError(format_message("text_and_networks.sentence_length", most=12))
    *corpus_probabilities, sentence_probabilities = _estimate_next_word_probabilities(
        training, vocabulary, [held_out, [sentence]]
    )
    alphas = create_range(0, 1, 0.02)
    perplexities = np.exp(
        [
            [_compute_word_losses(probabilities, alpha).mean() for alpha in alphas]
            for probabilities in corpus_probabilities
        ]
    )

    figure, (loss_ax, perplexity_ax) = create_figure(2, height=3.9)
    pair_indices, seen_mask = np.arange(len(words) - 1), sentence_probabilities[0] > 0
    bars = loss_ax.hlines(
        pair_indices,
        0,
        0,
        colors=[MUTED_COLOUR if is_seen else ACTIVE_COLOUR for is_seen in seen_mask],
        linewidth=11,
    )
    loss_ax.set_yticks(
        pair_indices,
        [
            f"{_format_word(words[index])} → {_format_word(words[index + 1])}"
            for index in pair_indices
        ],
    )
    loss_ax.set(
        xlabel=format_message("text_and_networks.word_loss"),
        xlim=(0, 14),
        ylim=(len(pair_indices) - 0.4, -0.6),
    )
    loss_ax.grid(axis="y", visible=False)
    loss_ax.plot(
        [], [], "s", color=MUTED_COLOUR, label=format_message_inline("text_and_networks.seen_pair")
    )
    loss_ax.plot(
        [],
        [],
        "s",
        color=ACTIVE_COLOUR,
        label=format_message_inline("text_and_networks.unseen_pair"),
    )
    curves = [
        perplexity_ax.plot(
            [],
            [],
            style,
            color=FOREGROUND_COLOUR,
            mfc=face_colour,
            markevery=[-1],
            label=format_message_inline(label_key),
        )[0]
        for style, face_colour, label_key in [
            ("o:", "white", "text_and_networks.training"),
            ("o-", FOREGROUND_COLOUR, "text_and_networks.held_out"),
        ]
    ]
    perplexity_ax.set(
        xlabel=format_message("text_and_networks.trust"),
        ylabel=format_message("text_and_networks.perplexity"),
    )
    y_max = 1.15 * perplexities[np.isfinite(perplexities)].max()
    perplexity_ax.set(xlim=(-0.03, 1.03), ylim=(0, y_max))
    add_legend_below(figure, column_count=2)

    def update(alpha: float) -> str:
        # An infinite loss is clipped to a finite value outside the x limits.
        losses = np.minimum(_compute_word_losses(sentence_probabilities, alpha), 100)
        bars.set_segments([[(0, index), (loss, index)] for index, loss in enumerate(losses)])
        plotted_perplexities = perplexities[:, : alphas.index(alpha) + 1]
        for curve, values in zip(curves, plotted_perplexities, strict=True):
            curve.set_data(alphas[: len(values)], np.minimum(values, 2 * y_max))
        training_readout, held_out_readout = (
            f"{value:.0f}".replace("inf", "∞") for value in plotted_perplexities[:, -1]
        )
        return f"exp(J):   ○ {training_readout}      ● {held_out_readout}"

    slider = Slider(
        format_message_inline("text_and_networks.trust"), alphas, 0.2, ".2f", still=alphas[-2]
    )
    return Scene(
        figure, "text_and_networks.next_word_alt", {"alpha": slider}, update, [bars, *curves]
    )


def compute_probability_bands(
    coordinates: FloatArray, z: FloatArray
) -> tuple[list[Path], list[FloatArray]]:
    """Return the five probability bands of width 0.2, and the contours p = 0.5.

    `z` holds the scores on the square grid `coordinates` × `coordinates`.
    """
    contours = contour_generator(
        coordinates, coordinates, z, fill_type="ChunkCombinedCode", line_type="Separate"
    )
    filled_contours: list[Any] = contours.multi_filled(BAND_EDGES)
    bands = []
    for (points,), (codes,) in filled_contours:
        bands.append(Path(np.empty((0, 2))) if points is None else Path(points, codes))
    return bands, [np.asarray(line) for line in contours.lines(0)]


def compute_unit_boundaries(network: Network) -> list[FloatArray]:
    """For each hidden unit, return two distant points on the line where its output is 0.5."""
    return [
        (-c * u + np.outer([-100, 100], [-u[1], u[0]])) / (u @ u)
        for u, c in zip(network.U, network.c, strict=True)
    ]


@explore.add
def network_in_training(X: ArrayLike, y: ArrayLike, hidden: int = 2) -> Scene:
    """Plot a network's probabilities and loss during gradient descent, for five initialisations.

    Parameters
    ----------
    X : array-like of shape (n_samples, 2)
        Standardised features.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    hidden : int, default 2
        Number of hidden units.

    Returns
    -------
    Scene
        The sliders select the iteration `step`, a multiple of 10 up to 1000, and the `seed` of the
        initial weights. The readout gives the loss J and the number of correct predictions.

    Raises
    ------
    ValueError
        If `X` does not have shape (len(y), 2), or a label is not 0 or 1.

    Examples
    --------
    >>> X, y = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 1, 1, 0]
    >>> network_in_training(X, y, hidden=3).update(step=1000, seed=0)
    'J = 0.00      ✓ 4 / 4'
    """
    X, y = validate_features_and_labels(align_columns(X, ["x1", "x2"], by_name=False), y)
    steps = range(0, 1001, 10)
    paths = [train_network(X, y, hidden, seed)[:: steps.step] for seed in range(5)]
    losses = [
        [cross_entropy_from_logits(y, network.scores(X)) for network in path] for path in paths
    ]
    coordinates = np.linspace(-1.1, 1.1, 45) * np.abs(X).max()
    grid = np.stack(np.meshgrid(coordinates, coordinates), axis=-1).reshape(-1, 2)

    figure, (feature_ax, loss_ax) = create_figure(2, height=4.0)
    # Use the light centre of the colormap, so that the points remain visible.
    colours = PROBABILITY_COLORMAP(np.linspace(0.33, 0.67, 5))
    bands = PathCollection([], facecolors=colours, edgecolors="none", antialiaseds=False)
    decision_boundary = LineCollection([], colors=FOREGROUND_COLOUR, linewidths=1.8)
    unit_boundaries = LineCollection([], colors=ACTIVE_COLOUR, linewidths=1.5)
    for collection in (bands, unit_boundaries, decision_boundary):
        feature_ax.add_collection(collection)
    label_keys = ("text_and_networks.class_0", "text_and_networks.class_1")
    points = draw_class_points(feature_ax, X[:, 0], X[:, 1], y, label_keys, marker_size=4.5)
    feature_ax.plot(
        [],
        [],
        color=ACTIVE_COLOUR,
        lw=1.5,
        label=format_message_inline("text_and_networks.unit_lines"),
    )
    feature_ax.plot(
        [],
        [],
        color=FOREGROUND_COLOUR,
        lw=1.8,
        label=format_message_inline("text_and_networks.border"),
    )
    feature_ax.set(xlabel="x₁", ylabel="x₂", xlim=coordinates[[0, -1]], ylim=coordinates[[0, -1]])
    linear_loss = -fit(X, y, l2=1e-9).log_likelihood / len(y)
    loss_ax.axhline(
        linear_loss,
        color=COMPARISON_COLOUR,
        ls="--",
        label=format_message_inline("text_and_networks.best_line"),
    )
    (curve,) = loss_ax.plot([], [], "o-", color=FOREGROUND_COLOUR, markevery=[-1])
    loss_ax.set(
        xlabel=format_message("text_and_networks.step"),
        ylabel=format_message("common.cross_entropy"),
    )
    loss_ax.set(xlim=(-30, 1030), ylim=(0, 1.05 * np.max(losses)))
    add_legend_below(figure)

    def update(step: int, seed: int) -> str:
        step_index = steps.index(step)
        network = paths[seed][step_index]
        band_paths, lines = compute_probability_bands(
            coordinates, network.scores(grid).reshape(len(coordinates), -1)
        )
        bands.set_paths(band_paths)
        decision_boundary.set_segments(lines)
        unit_boundaries.set_segments(compute_unit_boundaries(network))
        curve.set_data(steps[: step_index + 1], losses[seed][: step_index + 1])
        correct_count = np.sum((network.scores(X) >= 0) == y)
        return f"J = {losses[seed][step_index]:.2f}      ✓ {correct_count} / {len(y)}"

    controls = {
        "step": Slider(
            format_message_inline("text_and_networks.step"), steps, 0, play=True, still=steps[-1]
        ),
        "seed": Slider(format_message_inline("text_and_networks.seed"), range(5), 0),
    }
    animated_artists = [bands, unit_boundaries, decision_boundary, curve]
    return Scene(
        figure,
        "text_and_networks.network_alt",
        controls,
        update,
        animated_artists,
        foreground_artists=points,
    )


@show.add
def loss_between_networks(first: Network, second: Network, X: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the loss along the line through two networks in parameter space.

    Parameters
    ----------
    first, second : Network
        Networks of the same shape, at positions 0 and 1 of the line.
    X : array-like of shape (n_samples, n_features)
        Features.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    Scene
        A static figure of the loss and of its chord, which is an upper bound for a convex loss.

    Raises
    ------
    ValueError
        If `X` and `y` differ in length, or a label is not 0 or 1.

    Examples
    --------
    >>> first = Network(U=np.array([[4.0]]), c=np.zeros(1), w=np.array([4.0]), b=-2.0)
    >>> mirrored = Network(-first.U, first.c, -first.w, b=2.0)
    >>> scene = loss_between_networks(first, mirrored, [[-1], [1]], [0, 1])
    >>> curve, chord = scene.figure.axes[0].lines
    >>> print(chord.get_ydata().round(2), curve.get_ydata().max().round(2))
    [0.14 0.14] 0.69
    """
    positions = np.linspace(-0.15, 1.15, 131)
    direction = add_scaled_network(second, first, -1)

    def compute_loss(position: float) -> float:
        return cross_entropy_from_logits(
            y, add_scaled_network(first, direction, position).scores(X)
        )

    figure, (ax,) = create_figure(height=3.1)
    losses = [compute_loss(position) for position in positions]
    ax.plot(
        positions,
        losses,
        color=FOREGROUND_COLOUR,
        label=format_message_inline("text_and_networks.network_loss"),
    )
    chord_label = format_message_inline("text_and_networks.convex_limit")
    ax.plot(
        [0, 1], [compute_loss(0), compute_loss(1)], "o--", color=OPTIMUM_COLOUR, label=chord_label
    )
    ax.set(
        xlabel=format_message("text_and_networks.position"),
        ylabel=format_message("common.cross_entropy"),
    )
    ax.set_ylim(bottom=0)
    add_legend_below(figure)
    return Scene(figure, "text_and_networks.twins_alt")
