"""Times scikit-learn's randomised PCA. Usage: pca.py FOLDER DIMS VARIANCE

It gets the settings with the least work that capture VARIANCE.
"""

import sys
from itertools import product
from pathlib import Path

import numpy as np
import sklearn
from scipy.linalg import eigvalsh
from scipy.sparse import diags_array
from sklearn.decomposition import PCA
from sklearn.utils.extmath import randomized_svd
from worker import Matrix, read_matrix, serve


def cheapest(x: Matrix, dims: int, variance: float) -> tuple[int, int]:
    """Return the power iterations and the extra columns.

    The captured variance depends on the singular values alone, so the search
    runs on a diagonal matrix of them.
    """
    x = x - x.mean(0)
    squares = eigvalsh(x @ x.T, overwrite_a=True, check_finite=False).clip(0)
    spectrum = diags_array(np.sqrt(squares / (len(x) - 1))).tocsr()
    candidates = product(range(1, 13), (10, 40, 80, 160, 320))
    for iterations, extra in sorted(candidates, key=lambda c: (c[0] + 1) * (dims + c[1])):
        _, values, _ = randomized_svd(spectrum, dims, n_iter=iterations, n_oversamples=extra, random_state=1)
        if np.square(values).sum() >= variance:
            return iterations, extra
    sys.exit(f"no setting captures a variance of {variance}")


def main() -> None:
    x, dims = read_matrix(Path(sys.argv[1]), "descriptors"), int(sys.argv[2])
    iterations, extra = cheapest(x, dims, float(sys.argv[3]))
    spare = x.copy()  # the PCA works in place

    def fit() -> list[float]:
        pca = PCA(dims, copy=False, svd_solver="randomized", iterated_power=iterations, n_oversamples=extra, random_state=1)
        pca.fit(spare)
        return [float(pca.explained_variance_.sum())]

    version = f"scikit-learn {sklearn.__version__} (iterated_power={iterations}, n_oversamples={extra})"
    serve(version, {"": fit}, reset=lambda: np.copyto(spare, x))


if __name__ == "__main__":
    main()
