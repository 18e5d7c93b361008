"""From the name of a model to its files on this machine."""

import hashlib
import logging
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from code4logic.errors import InputError, UnavailableError
from code4logic.models.storage import build_once, cache_folder

log = logging.getLogger(__name__)

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"

LARGER_MODEL = "HuggingFaceTB/SmolLM3-3B"
"""Converted to four bits, where the others have eight."""

REVISIONS = {
    "huggingfacetb/smollm2-135m-instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "huggingfacetb/smollm2-360m-instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
    "huggingfacetb/smollm2-1.7b-instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "huggingfacetb/smollm3-3b": "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
}
"""What a bare name stands for. Adapters, converted files and cached replies are filed under the
bare name, so other weights need another name."""

KEPT_ADAPTERS = 3
"""For each model, so many adapters stay merged with it. Each takes the room of the model."""

INFERENCE_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
INFERENCE_REVISION = "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"

_SIZE = re.compile(r"(?:smollm2-)?(135m|360m|1\.7b)(?:-instruct)?", re.IGNORECASE)
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(@\w[\w.-]*(/\w[\w.-]*)*)?")


def hub_name(model: str) -> str:
    """`135M` is short for that size of SmolLM. `@revision` stays, unless it is the pinned one."""
    name, at, revision = model.partition("@")
    if size := _SIZE.fullmatch(name):
        name = f"HuggingFaceTB/SmolLM2-{size[1].upper()}-Instruct"
    elif name.lower() in ("3b", "smollm3-3b"):
        name = LARGER_MODEL
    if not _HUB_NAME.fullmatch(name + at + revision):
        raise InputError(
            f"{model} is not a model: give 135M, 360M, 1.7B, 3B, a hub name or a GGUF file, "
            "or add --base-url"
        )
    return name if revision == REVISIONS.get(name.lower()) else name + at + revision


def local_file(model: str) -> Path | None:
    """The GGUF file, if that is what the name is."""
    path = Path(model).expanduser()
    if path.suffix.lower() == ".gguf" and not path.is_file():
        raise UnavailableError(f"there is no model file {model}")
    return path if path.is_file() else None


def file_identity(model: str) -> str:
    """Tells models apart without fetching them. A file counts by its size and samples of it."""
    if not (path := local_file(model)):
        return f"{hub_name(model)} Q{_bits(model)}_0"
    size = path.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        for start in range(0, size, size // 256 + 1):
            file.seek(start)
            digest.update(file.read(16_384))
    return f"{path.name} {digest.hexdigest()[:12]}"


def adapter_digest(adapter: Path) -> str:
    return hashlib.sha256(adapter.read_bytes()).hexdigest()[:12]


def _bits(model: str) -> int:
    return 4 if hub_name(model).partition("@")[0].lower() == LARGER_MODEL.lower() else 8


def _stored(model: str, ending: str) -> Path:
    name = hub_name(model).replace("/", "--")
    return cache_folder() / "models" / f"{name}.q{_bits(model)}.{ending}"


def model_file(model: str) -> Path:
    """A GGUF file as it is, or a hub model, fetched and converted on its first use."""
    if path := local_file(model):
        return path
    name = hub_name(model)

    def build(target: Path) -> None:
        from code4logic.models.convert import write_gguf

        log.info("Fetching %s. This happens once.", name)
        write_gguf(checkpoint(name), target, _bits(name))

    return build_once(_stored(name, "v1.gguf"), build)


def graph_file(model: str, adapter: Path | None) -> Path:
    """A hub model with its adapter as a graph for the CPU, made on their first use."""
    merged = _stored(model, "graph.v1.adapter-")
    folder = Path(f"{merged}{adapter_digest(adapter)}") if adapter else _stored(model, "graph.v1")
    graph = folder / "graph.onnx"
    if not graph.exists():
        from code4logic.models.decoding.graph import write_graph

        converted = model_file(model)

        def build(target: Path) -> None:
            log.info("Preparing %s for the CPU. This happens once.", hub_name(model))
            write_graph(converted, adapter, target)

        build_once(graph, build)
    with suppress(OSError):  # the folder may be read-only, or another process may be tidying it
        os.utime(folder)
        others = merged.parent.glob(f"{merged.name}*")
        for stale in sorted(others, key=os.path.getmtime)[:-KEPT_ADAPTERS]:
            (stale / graph.name).unlink(missing_ok=True)  # first, since it vouches for the rest
            shutil.rmtree(stale)
    return graph


def checkpoint(name: str) -> Path:
    """The folder of a hub model's weights. The hub's client keeps a broken download out of it."""
    from code4logic.models.convert import SHARDS, check_supported, read_json, weight_files

    name, _, revision = name.partition("@")
    folder = _download(name, "config.json", revision or REVISIONS.get(name.lower(), "main"))
    _download(name, "tokenizer.json", folder.name)
    config = read_json(folder, "config.json")
    check_supported(config, read_json(folder, "tokenizer.json"))
    _download(name, "tokenizer_config.json", folder.name)
    if config["model_type"] == "smollm3":
        _download(name, SHARDS, folder.name)
    for file in weight_files(folder):
        _download(name, file, folder.name)
    return folder


def inference_checkpoint() -> Path:
    """The folder of the inference model's weights."""
    for file in ("config.json", "tokenizer.json", "model.safetensors"):
        folder = _download(INFERENCE_MODEL, file, INFERENCE_REVISION)
    return folder


def _download(name: str, file: str, revision: str) -> Path:
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        return Path(hf_hub_download(name, file, revision=revision)).parent
    except Exception as error:  # the client lets those of its HTTP library through
        reason = _reason(error, name, file, revision)
        raise UnavailableError(f"could not download {name}: {reason}") from error


def _reason(error: BaseException, name: str, file: str, revision: str) -> str:
    import httpx2
    from huggingface_hub import constants, errors

    if isinstance(error, errors.LocalEntryNotFoundError):  # it always blames the connection
        error = error.__cause__ or error
    hub, said = constants.ENDPOINT, str(error).strip().partition("\n")[0][:200]
    match error:
        case errors.OfflineModeIsEnabled():
            return "offline mode is on: unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE for one run"
        case httpx2.TransportError():
            instead = "" if name == INFERENCE_MODEL else ", or give --model a GGUF file"
            return f"cannot reach {hub} ({said}): check the network{instead}"
        case errors.GatedRepoError():
            return f"it is gated: accept its terms at {hub}, and set HF_TOKEN"
        case errors.RevisionNotFoundError():
            return f"{hub} has no revision {revision} of it"
        case errors.RemoteEntryNotFoundError():
            return f"it has no {file} at {revision}"
        case errors.HfHubHTTPError() if (status := error.response.status_code) in (401, 403, 404):
            return (
                f"{hub} refused it (HTTP {status}): check the name, and HF_TOKEN if it is private"
            )
        case errors.HfHubHTTPError():
            return f"{hub} failed (HTTP {error.response.status_code}): try again later"
    return said or type(error).__name__
