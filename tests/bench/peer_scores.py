"""scikit-learn's scores for a matrix of predictions: peer_scores.py PREDICTIONS LABELS."""

import sys

import numpy as np
from scipy.stats import mannwhitneyu
from sklearn import metrics

from harness import inner_time
from matrices import Floats, Matrix, read_matrix, read_table, write_matrix

MEASURES = ["auc", "average_precision", "accuracy", "balanced_accuracy", "log_loss", "p_value"]


def measure(truth: Floats, scores: Floats) -> list[float]:
    return [
        metrics.roc_auc_score(truth, scores),
        metrics.average_precision_score(truth, scores),
        metrics.accuracy_score(truth, scores > 0.5),
        metrics.balanced_accuracy_score(truth, scores > 0.5),
        metrics.log_loss(truth, scores),
        np.nan,
    ]


def main() -> None:
    with inner_time():
        predictions = read_matrix(sys.argv[1])
        names, scores = predictions.columns, predictions.values
        # The labels are in the order of the predictions, one for each.
        truth = read_table(sys.argv[2])["category"].replace_strict(names, range(len(names)))
        answers = truth.to_numpy()
        card = np.array([measure(answers == k, scores[:, k]) for k in range(len(names))])
        overall = card.mean(axis=0)
        overall[2] = metrics.accuracy_score(answers, scores.argmax(axis=1))
        overall[3] = metrics.balanced_accuracy_score(answers, scores.argmax(axis=1))
    for k, column in enumerate(scores.T):
        test = mannwhitneyu(column[answers == k], column[answers != k], alternative="greater")
        card[k, -1] = test.pvalue
    write_matrix(Matrix([*names, "(all)"], MEASURES, np.vstack([card, overall])))


if __name__ == "__main__":
    main()
