"""The other three ways: scikit-learn, statsmodels and PyTorch."""

from collections.abc import Mapping

from analysis.export.cells import Cell, fill
from analysis.export.study import Study

_SKLEARN = """
def fit_sklearn():
    from sklearn.linear_model import LogisticRegression

    columns = X[:, 1:]  # it adds the intercept itself    #? !raw
    columns = X[:, 1:] * scale  # in their own units, for the penalty's sake; it adds the intercept itself    #? raw
    model = LogisticRegression(
        C=np.inf,  # no penalty: the default has one    #? !penalized
        C=1 / (n * L2),    #? l2 !l1
        C=1 / (n * L1),    #? l1 !l2
        C=1 / (n * (L1 + L2)),    #? l1 l2
        l1_ratio=1,    #? l1 !l2
        l1_ratio=L1 / (L1 + L2),    #? l1 l2
        solver="newton-cholesky",    #? !l1
        solver="saga",  # the only one that takes this penalty    #? saga
        solver="liblinear",    #? l1 !saga
        intercept_scaling=1e6 * L1,  # it penalizes the intercept too: this cuts that to a millionth    #? l1 !saga
        tol=1e-12,  # the default stops early    #? !l1
        tol=1e-10,  # the default stops early    #? l1
        max_iter=$passes,
        random_state=0,    #? l1
    )
    if model.get_params().get("penalty") == "l2":  # before version 1.8, l1_ratio alone does nothing    #? l1
        model.set_params(penalty="elasticnet")    #? saga
        model.set_params(penalty="l1", l1_ratio=None)    #? l1 !saga
    model.fit(columns, y$sample_weight)    #? binary !shares
    model.fit(columns, y.argmax(axis=1)$sample_weight)    #? softmax
    # It takes only whole labels, so each row goes in twice: for its events, and for the rest.    #? shares
    parts = np.append(y, 1 - y)    #? shares !weighted
    parts = np.append(weight * y, weight * (1 - y))    #? shares weighted
    model.fit(np.vstack([columns, columns]), np.repeat([1, 0], len(y)), sample_weight=parts)    #? shares
    return np.append(model.intercept_, model.coef_$rescale)    #? binary
    W = np.column_stack([model.intercept_, model.coef_$rescale])    #? softmax
    return W.ravel()    #? softmax penalized
    return (W - W[REFERENCE]).ravel()    #? softmax !penalized
"""

_LOGIT = """
def fit_statsmodels():
    import statsmodels.api as sm

    # The default is Newton's method with no safeguard, which can diverge. This one limits each step.
    result = sm.Logit(y, X).fit(method="minimize", min_method="trust-exact", gtol=1e-8, maxiter=1000, disp=False)
    return result.params
"""

_GLM = """
def fit_statsmodels():
    import statsmodels.api as sm

    model = sm.GLM(y, X, family=sm.families.Binomial()$var_weights)
    return model.fit(tol=1e-12, maxiter=200).params
"""

_MNLOGIT = """
def fit_statsmodels():
    import statsmodels.api as sm

    order = [REFERENCE] + [k for k in range(K) if k != REFERENCE]  # its reference is the first class
    result = sm.MNLogit(y[:, order].argmax(axis=1), X).fit(method="newton", maxiter=200, disp=False)
    return np.insert(result.params.T, REFERENCE, 0, axis=0).ravel()
"""

_RIDGE = """
def fit_statsmodels():
    import statsmodels.api as sm

    # It stops at a slope of 0.00001, with no option to go on. Magnifying the whole objective takes it closer.
    zoom = np.clip(1 / l2[1:].min(), 10, 1e4)  # the weaker the penalty, the flatter the bottom
    model = sm.GLM(y, X, family=sm.families.Binomial(), var_weights=np.full(n, zoom))    #? !weighted
    model = sm.GLM(y, X, family=sm.families.Binomial(), var_weights=zoom * weight / weight.mean())    #? weighted
    return model.fit_regularized(alpha=zoom * l2, L1_wt=0).params
"""

_LASSO = """
def fit_statsmodels():
    import statsmodels.api as sm

    # Its penalty is added to the summed loss, where ours is added to the mean.
    model = sm.Logit(y, X)
    return model.fit_regularized(alpha=n * l1, acc=1e-12, maxiter=5000, trim_mode="size", disp=False).params
"""

_NET = """
def fit_statsmodels():
    import statsmodels.api as sm

    units = np.append(1, scale)  # the penalty is on the terms in their own units    #? raw
    model = sm.GLM(y, X$in_units, family=sm.families.Binomial())    #? !weighted
    model = sm.GLM(y, X$in_units, family=sm.families.Binomial(), var_weights=weight / weight.mean())    #? weighted
    alpha, share = np.append(0, np.full(len(scale), L1 + L2)), L1 / (L1 + L2)    #? l2
    alpha, share = np.append(0, np.full(len(scale), L1)), 1    #? !l2
    w = np.zeros(SIZE)
    for _ in range(10):  # within one call, a weight that has reached 0 stays there even if it should not
        before, w = w, model.fit_regularized(alpha=alpha, L1_wt=share, start_params=w, cnvrg_tol=1e-8).params
        if np.allclose(w, before, rtol=1e-6):
            break
    return w$in_units
"""

_TORCH = """
def fit_torch():
    import torch

    inputs, targets = torch.tensor(X), torch.tensor(y)  # 64-bit, as NumPy's are
    counts = torch.tensor(weight)    #? weighted
    criterion = torch.nn.BCEWithLogitsLoss(reduction="none")    #? binary
    criterion = torch.nn.CrossEntropyLoss(reduction="none")  # BCEWithLogitsLoss for more than two classes    #? softmax
    w = torch.zeros(SIZE, dtype=torch.float64, requires_grad=True)    #? !l1
    # L-BFGS cannot take the corner of |w|. So write w = u v: the least (u² + v²) / 2 is then |w|.    #? l1
    u = torch.zeros(SIZE, dtype=torch.float64, requires_grad=True)    #? l1
    v = torch.ones(SIZE, dtype=torch.float64, requires_grad=True)    #? l1
    optimizer = torch.optim.LBFGS(
        [$leaves], max_iter=3000, tolerance_grad=1e-10, tolerance_change=0, line_search_fn="strong_wolfe"
    )

    def closure():
        optimizer.zero_grad()
        w = u * v    #? l1
        scores = inputs @ w  # the criterion takes scores, and applies the sigmoid itself    #? binary
        scores = inputs @ w.reshape(K, -1).T  # the criterion takes scores, and applies softmax itself    #? softmax
        total = criterion(scores, targets).mean()    #? !weighted
        total = counts @ criterion(scores, targets) / n    #? weighted
        total = total + torch.tensor(l2) @ w**2 / 2    #? l2
        total = total + torch.tensor(l1) @ (u**2 + v**2) / 2    #? l1
        spread = torch.sigmoid(scores) * torch.sigmoid(-scores)    #? firth !weighted
        spread = counts * torch.sigmoid(scores) * torch.sigmoid(-scores)    #? firth weighted
        total = total - torch.logdet((inputs.T * spread) @ inputs) / (2 * n)    #? firth
        total.backward()
        return total

    optimizer.step(closure)
    return (u * v).detach().numpy()    #? l1
    return w.detach().numpy()    #? !l1 binary
    return w.detach().numpy()    #? !l1 softmax penalized
    W = w.detach().numpy().reshape(K, -1)    #? softmax !penalized
    return (W - W[REFERENCE]).ravel()    #? softmax !penalized
"""

_ATTEMPT = '''
def attempt(way, package, fit):
    """Fit one way, if its library is installed."""
    if find_spec(package) is None:
        print(f"\\n{way} is skipped: it is not installed. To get it: pip install {PIP_NAMES.get(package, package)}")
        return
    try:
        # A solver's trial steps may overflow, and do no harm. Any other warning is printed below.
        with np.errstate(over="ignore", divide="ignore"), warnings.catch_warnings(record=True) as remarks:
            w = fit()
    except np.linalg.LinAlgError as error:
        print(f"\\n{way} broke down on these columns: {error}")
        return
    report(way, w)
    for remark in sorted({str(each.message).splitlines()[0] for each in remarks}):
        print(f"{way} warned: {remark}")
'''

_NO_OPTIMUM = (
    "the classes are separated, so there is no best fit to find, and it would only return the place where it gave up. "
    "Add a penalty in Logit Lab, and download again."
)


def library_cells(study: Study) -> list[Cell]:
    traits = study.traits
    traits = traits | {"saga": traits["l1"] and (traits["l2"] or study.softmax)}
    values = {
        "sample_weight": ", sample_weight=weight" if traits["weighted"] else "",
        "var_weights": ", var_weights=weight" if traits["weighted"] else "",
        "rescale": " * scale" if traits["raw"] else "",
        "in_units": " * units" if traits["raw"] else "",
        "leaves": "u, v" if study.l1 else "w",
        # A pass of saga visits every value, so on many rows a hopeless run must be cut short sooner.
        "passes": max(200, min(20_000, 10**9 // study.best.objective.design.size)) if traits["saga"] else 1000,
    }

    def cell(way: str, package: str, prose: str, template: str, obstacle: str | None) -> Cell:
        if obstacle := _NO_OPTIMUM if traits["separated"] else obstacle:
            line = f"\n{way} is left out: {obstacle}"
            return Cell(way, "", f"print({line!r})")
        return Cell(way, prose, f'{fill(template, traits, **values)}\n\n\nattempt("{way}", "{package}", fit_{package})')

    no_firth = "it does not have Firth's method." if study.firth else None
    sklearn = (
        "scikit-learn adds its penalty to the summed loss, and `C` is one over its strength. So `C = 1 / (n λ)`, where "
        "λ is Logit Lab's whole strength and `l1_ratio` is L1's share of it."
        if traits["penalized"]
        else "scikit-learn penalizes by default, so plain maximum likelihood has to be asked for."
    )
    statsmodels = (
        "A penalized fit in statsmodels takes one strength for each weight, so the intercept's can be 0."
        if traits["penalized"]
        else "The result of `fit` also has a `summary()`, with standard errors for the standardized columns."
    )
    torch = "The model is a neural network with no hidden layer. PyTorch works out the gradient by itself."
    cells = [
        cell("scikit-learn", "sklearn", sklearn, _SKLEARN, no_firth),
        cell("statsmodels", "statsmodels", statsmodels, _statsmodels(traits), no_firth or _beyond_mnlogit(traits)),
        cell("PyTorch", "torch", torch, _TORCH, None),
    ]
    if traits["separated"]:
        return cells
    helper = f'PIP_NAMES = {{"sklearn": "scikit-learn"}}\n\n\n{fill(_ATTEMPT, traits)}'
    return [Cell("The same fit in three libraries", "You need not have them all.", helper), *cells]


def _statsmodels(traits: Mapping[str, bool]) -> str:
    if traits["softmax"]:
        return _MNLOGIT
    plain = not traits["weighted"] and not traits["shares"]  # `Logit` accepts shares, but its likelihood is then wrong
    if traits["l2"]:
        return _NET if traits["l1"] else _RIDGE
    if traits["l1"]:
        return _LASSO if plain else _NET
    return _LOGIT if plain else _GLM


def _beyond_mnlogit(traits: Mapping[str, bool]) -> str | None:
    if traits["softmax"] and traits["penalized"]:
        return "its softmax holds one class at 0, so it cannot penalize every class alike."
    return "its softmax takes no weights for the rows." if traits["softmax"] and traits["weighted"] else None
