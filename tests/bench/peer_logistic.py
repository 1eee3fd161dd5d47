"""scikit-learn's held-out probabilities: peer_logistic.py FEATURES LABELS FOLDS KIND.

KIND is `plain` for LogisticRegression() as it comes, `scaled` for the same on standardised
features, or `tuned` for LogisticRegressionCV, which chooses its penalty as kin-fit does.
"""

import sys

import numpy as np
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from harness import inner_time
from matrices import Matrix, read_matrix, read_table, write_matrix

MODELS = {
    "plain": LogisticRegression(),
    "scaled": make_pipeline(StandardScaler(), LogisticRegression()),
    "tuned": make_pipeline(StandardScaler(), LogisticRegressionCV(scoring="neg_log_loss")),
}


def main() -> None:
    with inner_time():
        features = read_matrix(sys.argv[1])
        labels = set(read_table(sys.argv[2]).iter_rows())
        fold_of = dict(read_table(sys.argv[3]).iter_rows())
        items = sorted({item for item, _ in labels})
        categories = sorted({category for _, category in labels})
        folds = PredefinedSplit([int(fold_of[item]) for item in items])
        model, x = MODELS[sys.argv[4]], features.arranged(items)
        columns = []
        for category in categories:
            y = [(item, category) in labels for item in items]
            columns.append(cross_val_predict(model, x, y, cv=folds, method="predict_proba")[:, 1])
    write_matrix(Matrix(items, categories, np.column_stack(columns)))


if __name__ == "__main__":
    main()
