"""Places in the unit square for things of which only the likeness is known."""

import numpy as np
from scipy.sparse.csgraph import shortest_path

_STEPS, _EXAGGERATED_STEPS, _EXAGGERATION = 160, 50, 4.0
_STRESS_STEPS = 80


def neighbour_layout(affinities: np.ndarray) -> np.ndarray:
    """t-SNE from the leading eigenvectors, exact and without chance, for a few hundred items.

    scikit-learn's takes distances rather than affinities, and seconds rather than a tenth of one.
    """
    count = len(affinities)
    wanted = ((affinities + affinities.T) / max(2 * affinities.sum(), 1e-9)).astype(np.float32)
    places = _principal_places(np.linalg.matrix_power(wanted * count, 4)).astype(np.float32)
    speeds = np.zeros_like(places)
    for step in range(_STEPS if count > 2 else 0):
        squares = (places**2).sum(axis=1)
        kernel = 1 / np.maximum(1 + squares + squares[:, None] - 2 * places @ places.T, 1)
        np.fill_diagonal(kernel, 0)
        pull = _EXAGGERATION if step < _EXAGGERATED_STEPS else 1.0
        forces = (wanted * pull - kernel / kernel.sum()) * kernel
        slopes = forces.sum(axis=1, keepdims=True) * places - forces @ places
        speeds = 0.7 * speeds - count / pull * slopes
        places += speeds
    return _in_unit_square(places)


def network_layout(links: np.ndarray) -> np.ndarray:
    """Stress majorisation: items lie as far apart as the path between them is long.

    `links` holds each link's length, and 0 for none.
    """
    paths = shortest_path(links, directed=False)
    paths[np.isinf(paths)] = 1 + paths[np.isfinite(paths)].max()
    places = _principal_places(-(paths**2)) * paths.mean()
    weights = 1 / (paths**2 + np.eye(len(paths))) - np.eye(len(paths))
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    for _ in range(_STRESS_STEPS):
        gaps = np.linalg.norm(places - places[:, None], axis=2)
        pushes = weights * paths / np.maximum(gaps, 1e-9)
        places = inverse @ (pushes.sum(axis=1, keepdims=True) * places - pushes @ places)
    return _in_unit_square(places)


def evened(places: np.ndarray, areas: np.ndarray, aspect: float) -> np.ndarray:
    """The same order from left to right and top to bottom, with room for each in proportion."""
    spread = np.empty_like(places)
    waiting = [(np.arange(len(places)), np.zeros(2), np.ones(2))]
    while waiting:
        items, low, high = waiting.pop()
        if len(items) == 1:
            spread[items] = (low + high) / 2
            continue
        axis = int((high[0] - low[0]) * aspect < high[1] - low[1])
        items, half = items[np.argsort(places[items, axis], kind="stable")], len(items) // 2
        cut = low[axis] + (high - low)[axis] * areas[items[:half]].sum() / areas[items].sum()
        on_axis = np.arange(2) == axis
        waiting.append((items[:half], low, np.where(on_axis, cut, high)))
        waiting.append((items[half:], np.where(on_axis, cut, low), high))
    return spread


def _principal_places(products: np.ndarray) -> np.ndarray:
    centred = products - products.mean(axis=0) - products.mean(axis=1)[:, None] + products.mean()
    leading = np.linalg.eigh(centred)[1][:, ::-1][:, :2]
    # A little noise parts items that are alike in every way.
    places = np.random.default_rng(0).normal(0, 0.05, (len(products), 2))
    places[:, : leading.shape[1]] += leading * np.sqrt(len(products))
    return places


def _in_unit_square(places: np.ndarray) -> np.ndarray:
    """Turned so that the longer way runs across."""
    centred = places - places.mean(axis=0)
    turned = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    low, high = turned.min(axis=0), turned.max(axis=0)
    return 0.5 + (turned - (low + high) / 2) / np.maximum(high - low, 1e-9)
