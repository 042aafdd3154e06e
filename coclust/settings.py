"""Everything that decides a run, apart from its corpus."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from coclust.features.model import FeatureSettings
from coclust.methods import DEFAULT_METHOD, METHOD_PARAMETERS, METHODS, find_method
from coclust.parameters import Checked, Parameter

METHOD = Parameter(
    "method", "Method", "The clustering method.", str, DEFAULT_METHOD, choices=tuple(METHODS)
)
SEED = Parameter(
    "seed",
    "Seed",
    "The same seed repeats a result; another tries a new start.",
    int,
    0,
    0,
    2**31 - 1,
)
PARAMETERS = {
    each.name: each
    for each in (
        METHOD,
        SEED,
        *METHOD_PARAMETERS.values(),
        *FeatureSettings.parameters(),
        *TextSettings.parameters(),
    )
}


@dataclass(frozen=True)
class Settings:
    """Make one with `Settings.of(method="ibcc", doc_clusters=4, top_k=10, min_df=2)`."""

    method: str
    seed: int
    parameters: Mapping[str, Any]  # the method's own
    features: FeatureSettings
    text: TextSettings

    @classmethod
    def of(cls, **values: Any) -> "Settings":
        """Check `values` and fill in defaults. Parameters of other methods are dropped."""
        if unknown := values.keys() - PARAMETERS.keys():
            raise InputError(f"There is no setting called {', '.join(sorted(unknown))}.")

        def of_group(group: type[Checked]) -> dict[str, Any]:
            return {
                each.name: values[each.name] for each in group.parameters() if each.name in values
            }

        method = find_method(values.get("method", METHOD.default))
        features = FeatureSettings(**of_group(FeatureSettings))
        if features.svd_dims and not method.accepts_svd:
            raise InputError(
                f"SVD goes with bisection only: its coordinates are signed, and {method.label} "
                "needs counts. Choose bisection, or set the SVD dimensions (--svd-dims) to 0."
            )
        return cls(
            method.name,
            SEED.check(values.get("seed", SEED.default)),
            method.resolve(values),
            features,
            TextSettings(**of_group(TextSettings)),
        )

    def flat(self) -> dict[str, Any]:
        """Every setting by name; `Settings.of` takes it back."""
        own = {"method": self.method, "seed": self.seed, **self.parameters}
        return own | asdict(self.features) | asdict(self.text)

    def changed(self, **values: Any) -> "Settings":
        return Settings.of(**self.flat() | values)
