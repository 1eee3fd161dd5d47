"""How well does a method recover hidden labels? Five folds over the labelled items.

A METHOD is affinity, spreading, svd, item2vec or ridge; anything else is a shell command that
reads a pairs table, finds the visible labels at {}, and prints a matrix of scores.
Categories with fewer than 20 items are not scored. Of the scores from 0.7 to 0.9, `said` is the
mean and `right` the share that is true; `error` is the mean gap between the two over ten such
bins, from 0.1 up.

With --examples N, a method sees only N random items of each category, each with that one label, and
is scored on all the other labelled items. The figures are the means of five such draws.
"""

import argparse
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable

import numpy as np
import scipy.sparse as sp
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

import oracle
from harness import inner_time
from matrices import Floats, Matrix, write_matrix

FOLDS = 5
SMALLEST_CATEGORY = 20

# From visible labels to scores, both items by categories.
Method = Callable[[Floats], Floats]


class Task:
    def __init__(self, args: argparse.Namespace) -> None:
        rated = args.min_rating is not None
        self.baskets: bool = rated or args.baskets
        events = oracle.rows(args.events)
        events = [e for e in events if not rated or float(e[2]) >= args.min_rating]
        lists_with = Counter(item for _, item in {(e[0], e[1]) for e in events})
        events = [e for e in events if lists_with[e[1]] >= args.min_lists]
        self.pairs = oracle.count_pairs(events, None, self.baskets)
        self.items = sorted({item for pair in self.pairs for item in pair})
        at = {item: i for i, item in enumerate(self.items)}

        lists = defaultdict(list)
        for e in events:
            if e[1] in at:
                lists[e[0]].append(e[1])
        self.lists = list(lists.values())

        x, y = np.array([(at[x], at[y]) for x, y in self.pairs]).T
        counts = np.array(list(self.pairs.values()))
        weights = counts @ oracle.WEIGHTS[: counts.shape[1]]
        upper = sp.csr_array((weights, (x, y)), shape=(len(self.items),) * 2)
        self.association = upper + upper.T

        labels = {(row[0], row[1]) for row in oracle.rows(args.labels) if row[0] in at}
        sizes = Counter(category for _, category in labels)
        self.categories = sorted(c for c, size in sizes.items() if size >= SMALLEST_CATEGORY)
        truth = [[(item, c) in labels for c in self.categories] for item in self.items]
        self.truth: Floats = np.array(truth, float)

    def ppmi(self) -> sp.csr_array:
        cell, total = self.association.tocoo(), self.association.sum(1)
        flattened = total**0.75
        pmi = np.log(cell.data * flattened.sum() / (total[cell.row] * flattened[cell.col]))
        return sp.csr_array((np.maximum(pmi, 0), (cell.row, cell.col)), shape=cell.shape)


def logistic(features: Floats) -> Method:
    def score(visible: Floats) -> Floats:
        known = visible.any(1)
        model = LogisticRegression(C=3, max_iter=300)
        fits = (model.fit(features[known], y[known]) for y in visible.T)
        return np.array([fit.predict_proba(features)[:, 1] for fit in fits]).T

    return score


def affinity(task: Task) -> Method:
    mean = task.association.sum(1) / (len(task.items) - 1)
    spread = np.maximum(task.association.max(1).toarray().ravel() - mean, mean)

    def score(visible: Floats) -> Floats:
        profile = normalize(task.association @ visible, "l1")
        centred = task.association @ profile - mean[:, None] * (profile.sum(0) - profile)
        return np.asarray(centred / spread[:, None])

    return score


def spreading(task: Task) -> Method:
    scale = sp.diags(task.association.sum(1) ** -0.5)
    step = scale @ task.association @ scale

    def score(visible: Floats) -> Floats:
        belief = visible
        for _ in range(30):
            belief = 0.8 * (step @ belief) + 0.2 * visible
        return np.asarray(normalize(belief, "l1"))

    return score


def svd(task: Task) -> Method:
    left, singular, _ = randomized_svd(task.ppmi(), 64, random_state=0)
    return logistic(normalize(left * singular**0.5))


def item2vec(task: Task) -> Method:
    from gensim.models import Word2Vec

    window, epochs = (50, 5) if task.baskets else (5, 15)
    with inner_time():
        model = Word2Vec(
            task.lists, vector_size=64, window=window, epochs=epochs, min_count=1, sg=1, workers=2
        )
    return logistic(normalize(model.wv[task.items]))


def ridge(task: Task) -> Method:
    rows = normalize(task.ppmi())
    kernel = (rows @ rows.T).toarray()

    def score(visible: Floats) -> Floats:
        known = np.flatnonzero(visible.any(1))
        prior = visible[known].mean(0)
        system = kernel[np.ix_(known, known)] + 3 * np.eye(len(known))
        coefficients = np.linalg.solve(system, visible[known] - prior)
        return np.asarray(kernel[:, known] @ coefficients + prior)

    return score


def command(task: Task, line: str) -> Method:
    table = "item1\titem2\t" + ("count\n" if task.baskets else "d0\td1\td2\n")
    table += "".join(
        "\t".join([*pair, *map(str, counts)]) + "\n" for pair, counts in sorted(task.pairs.items())
    )

    def score(visible: Floats) -> Floats:
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".tsv") as labels:
            labels.write("item\tcategory\n")
            for i, c in np.argwhere(visible):
                labels.write(f"{task.items[i]}\t{task.categories[c]}\n")
            labels.flush()
            output = subprocess.check_output(
                line.replace("{}", labels.name), shell=True, input=table, encoding="utf-8"
            )
        header, *rows = (row.split("\t") for row in output.rstrip("\n").split("\n"))
        values = np.array([row[1:] for row in rows], float)
        scores = Matrix([row[0] for row in rows], header[1:], values)
        return scores.arranged(task.items, task.categories)

    return score


def held_out_scores(task: Task, method: Method, seed: int) -> tuple[Floats, Floats]:
    """The labelled items' truth, and their scores while their fold was hidden."""
    labelled = np.flatnonzero(task.truth.any(1))
    fold = np.random.default_rng(seed).permutation(len(labelled)) % FOLDS
    scores = np.zeros_like(task.truth)
    for hidden in (labelled[fold == k] for k in range(FOLDS)):
        visible = task.truth.copy()
        visible[hidden] = 0
        scores[hidden] = method(visible)[hidden]
    return task.truth[labelled], scores[labelled]


def scores_from_examples(
    task: Task, method: Method, examples: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """The truth and the scores of the labelled items that were not drawn as examples."""
    visible = np.zeros_like(task.truth)
    for category, has in enumerate(task.truth.T):
        unused = np.flatnonzero((has > 0) & ~visible.any(1))
        visible[rng.choice(unused, examples, replace=False), category] = 1
    rest = task.truth.any(1) & ~visible.any(1)
    return task.truth[rest], method(visible)[rest]


def measure(task: Task, method: Method, examples: int | None, seed: int) -> list[float]:
    if examples is None:
        return figures(*held_out_scores(task, method, seed))
    rng = np.random.default_rng(seed)
    draws = [figures(*scores_from_examples(task, method, examples, rng)) for _ in range(FOLDS)]
    return list(np.mean(draws, 0))


def figures(truth: Floats, scores: Floats) -> list[float]:
    likely = (scores >= 0.7) & (scores < 0.9)
    gaps = np.histogram(scores, 10, (0.1, 1), weights=scores - truth)[0]
    return [
        average_precision_score(truth, scores),
        roc_auc_score(truth, scores),
        truth[np.arange(len(truth)), scores.argmax(1)].mean(),
        scores[likely].mean() if likely.any() else np.nan,
        truth[likely].mean() if likely.any() else np.nan,
        np.abs(gaps).sum() / max(int((scores >= 0.1).sum()), 1),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events")
    parser.add_argument("labels")
    parser.add_argument("methods", nargs="+", metavar="METHOD")
    parser.add_argument("--baskets", action="store_true")
    parser.add_argument("--min-rating", type=float)
    parser.add_argument("--min-lists", type=int, default=1)
    parser.add_argument("--examples", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fit", action="store_true", help="print the scores from all labels")
    args = parser.parse_args()

    task = Task(args)
    built_in = {f.__name__: f for f in (affinity, spreading, svd, item2vec, ridge)}
    if not args.fit:
        print("method", "mean_ap", "mean_auc", "top1", "said", "right", "error", sep="\t")
    for name in args.methods:
        method = built_in[name](task) if name in built_in else command(task, name)
        if args.fit:
            with inner_time():
                scores = method(task.truth)
            write_matrix(Matrix(task.items, task.categories, scores))
        else:
            results = measure(task, method, args.examples, args.seed)
            print(name, *(f"{result:.3f}" for result in results), sep="\t", flush=True)


if __name__ == "__main__":
    main()
