import numpy as np
import pytest

from game.engine.features import Features
from game.engine.search import SCORE_PER_LOGIT
from game.engine.twin.network import Network


@pytest.mark.parametrize(("game", "games"), [("blocus", 120), ("abalone", 12)])
def test_tuning_is_reproducible_and_the_integers_keep_what_it_learnt(native, tmp_path, game, games):
    from tools.tune import tune  # noqa: PLC0415 - these need the extension
    from tools.tuning.fit import HELD_OUT, Model  # noqa: PLC0415
    from tools.tuning.recipes import RECIPES, Round  # noqa: PLC0415
    from tools.tuning.selfplay import CERTAIN  # noqa: PLC0415

    recipe = RECIPES[game]._replace(rounds=[Round(games, nodes=100, epochs=2, memory=1)])
    assert tune(game, recipe, tmp_path / "a", jobs=1) == tune(game, recipe, tmp_path / "b", jobs=2)

    samples, model = np.load(tmp_path / "a" / f"{game}-0.npy"), Model(recipe, seed=0)
    *_, loss = model.fit(samples, epochs=60)
    network, terms = Network(model.weights()), 2 + len(recipe.first_guess)
    held_out = samples[int(len(samples) * (1 - HELD_OUT)) :]
    scores = [
        network.score(Features(row[2:terms], row[terms:], row[1])) for row in held_out.tolist()
    ]
    logits = np.array(scores) / SCORE_PER_LOGIT
    assert np.mean(np.logaddexp(0, logits) - held_out[:, 0] / CERTAIN * logits) == pytest.approx(
        loss, abs=0.01
    )
