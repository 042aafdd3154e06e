"""Downloads through the real client, from a stand-in for Hugging Face."""

import errno
import ssl

import onnx
import pytest
from huggingface_hub import HfApi, constants, file_download, hf_hub_url

from coclust import pipeline
from coclust.errors import InputError, Stopped
from coclust.features.meaning import download, encoder
from coclust.features.meaning.encoder import DEFAULT_MODEL, NoModel, fetch
from coclust.progress import ignore_step
from tests.features.hub import serving

PINNED = download.DEFAULTS[DEFAULT_MODEL]


@pytest.fixture(scope="module")
def files():
    folder = download.cached_folder(DEFAULT_MODEL) or download.download(DEFAULT_MODEL, ignore_step)
    return {name: (folder / name).read_bytes() for name in PINNED.files}


@pytest.fixture
def hub(files, tmp_path, monkeypatch):
    monkeypatch.setattr(encoder, "_failures", {})
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_TOKEN", "hf_not_to_be_sent")
    with serving(dict(files)) as server:
        monkeypatch.setattr(constants, "ENDPOINT", server.address)
        address = server.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address)
        assert hf_hub_url("some/model", "file").startswith(server.address)
        yield server


def test_a_default_is_fetched_once_at_its_revision_with_its_size_and_progress(hub):
    hub.pause, steps = 0.08, []
    fetch(steps.append)
    shares = [step.progress for step in steps]
    assert steps[0].stage.endswith("of 91 MB")
    assert shares == sorted(shares) and len({each for each in shares if 0.05 < each < 1}) > 1
    assert hub.requests
    for _, path, headers in hub.requests:
        assert PINNED.revision in path and "Authorization" not in headers
    assert constants.HF_HUB_DISABLE_TELEMETRY
    hub.requests.clear()
    pipeline.forget()
    fetch()
    assert not hub.requests


def test_a_named_model_brings_its_recipe_and_the_weights_beside_its_graph(hub, tmp_path):
    graph = onnx.load_from_string(hub.files["onnx/model.onnx"])
    onnx.save(
        graph, tmp_path / "model.onnx", save_as_external_data=True, location="model.onnx_data"
    )
    hub.files |= {f"onnx/{each.name}": each.read_bytes() for each in tmp_path.glob("model.*")}
    hub.files |= {"config.json": b"{}", "1_Pooling/config.json": b'{"pooling_mode": "cls"}'}
    hub.files |= {"model.safetensors": b"the same again", "pytorch_model.bin": b"a pickle"}
    assert fetch(model="some/model")._recipe.pooling == "cls"
    assert not [path for _, path, _ in hub.requests if path.endswith(("safetensors", "bin"))]


@pytest.mark.parametrize("damage", ["cut off", "one weight"])
def test_a_damaged_download_is_mended(hub, files, damage):
    weights = download.download(DEFAULT_MODEL, ignore_step) / PINNED.files[1]
    whole = files[PINNED.files[1]]
    half = len(whole) // 2
    rest = b"" if damage == "cut off" else bytes([whole[half] ^ 1]) + whole[half + 1 :]
    weights.write_bytes(whole[:half] + rest)
    assert fetch().encode(["a bus"]).shape == (1, 384)
    assert (weights.read_bytes() == whole) is True


def test_a_download_that_nobody_waits_for_ends(hub, monkeypatch):
    def stop(step):
        raise Stopped

    hub.pause = 0.05
    monkeypatch.setattr(download, "_SECONDS_UNWATCHED", 0.1)
    with pytest.raises(Stopped):
        fetch(stop)
    assert isinstance(download._under_way[DEFAULT_MODEL].outcome.exception(30), Stopped)
    assert not download.cached_folder(DEFAULT_MODEL)


@pytest.mark.parametrize(
    ("status", "cause"), [(407, "proxy refused"), (403, "status 403"), (404, "no public model")]
)
def test_a_refusal_is_named(hub, status, cause):
    hub.status = status
    with pytest.raises(NoModel, match=cause):
        fetch()
    with pytest.raises(InputError, match=cause):
        fetch(model="some/model")


def test_a_full_disk_and_a_cache_that_cannot_be_written_are_named(hub, tmp_path, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "full")

    (tmp_path / "cache").write_text("a file in the folder's place")
    with pytest.raises(InputError, match=r"nothing can be written to .*cache"):
        fetch(model="some/model")
    (tmp_path / "cache").unlink()
    monkeypatch.setattr(file_download, "http_get", full)
    with pytest.raises(NoModel, match="disk is full"):
        fetch()


class ProxyError(Exception):
    pass


@pytest.mark.parametrize(
    ("root", "cause"),
    [
        (ssl.SSLCertVerificationError("self-signed"), "certificate is not trusted"),
        (ProxyError("http://name:secret@proxy"), "proxy refused"),
        (ConnectionRefusedError(), "could not be reached"),
    ],
)
def test_the_cause_is_found_beneath_the_hubs_own_error(hub, monkeypatch, root, cause):
    def fail(*arguments, **options):
        raise FileNotFoundError("Please check your connection") from root

    monkeypatch.setattr(HfApi, "hf_hub_download", fail)
    with pytest.raises(NoModel, match=cause) as raised:
        fetch()
    assert "secret" not in str(raised.value)
