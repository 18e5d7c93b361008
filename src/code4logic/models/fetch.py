"""From the name of a model to a GGUF file on this machine."""

import hashlib
import logging
import re
from pathlib import Path

from code4logic.errors import InputError, UnavailableError
from code4logic.models.storage import build_once, cache_folder

log = logging.getLogger(__name__)

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"

_SIZE = re.compile(r"(?:smollm2-)?(135m|360m|1\.7b)(?:-instruct)?", re.IGNORECASE)
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def hub_name(model: str) -> str:
    """`135M` is short for that size of SmolLM2."""
    if size := _SIZE.fullmatch(model):
        return f"HuggingFaceTB/SmolLM2-{size[1].upper()}-Instruct"
    if not _HUB_NAME.fullmatch(model):
        raise InputError(
            f"{model} is not a model: give 135M, 360M, 1.7B, a hub name or a GGUF file, "
            "or add --base-url"
        )
    return model


def local_file(model: str) -> Path | None:
    """The GGUF file, if that is what the name is."""
    path = Path(model).expanduser()
    if path.suffix.lower() == ".gguf" and not path.is_file():
        raise UnavailableError(f"there is no model file {model}")
    return path if path.is_file() else None


def file_identity(model: str) -> str:
    """Tells models apart without fetching them. A file counts by its size and samples of it."""
    if not (path := local_file(model)):
        return f"{hub_name(model)} Q8_0"
    size = path.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        for start in range(0, size, size // 256 + 1):
            file.seek(start)
            digest.update(file.read(16_384))
    return f"{path.name} {digest.hexdigest()[:12]}"


def model_file(model: str) -> Path:
    """A GGUF file as it is, or a hub model, fetched and converted on its first use."""
    if path := local_file(model):
        return path
    name = hub_name(model)

    def build(target: Path) -> None:
        from code4logic.models.convert import write_gguf

        log.info("Fetching %s. This happens once.", name)
        write_gguf(checkpoint(name), target)

    return build_once(cache_folder() / "models" / f"{name.replace('/', '--')}.q8.v1.gguf", build)


def checkpoint(name: str) -> Path:
    """The folder of a hub model's weights. The hub's client keeps a broken download out of it."""
    from code4logic.models.convert import check_supported, read_json

    folder = _download(name, "config.json")
    _download(name, "tokenizer.json", folder.name)
    check_supported(read_json(folder, "config.json"), read_json(folder, "tokenizer.json"))
    _download(name, "tokenizer_config.json", folder.name)
    return _download(name, "model.safetensors", folder.name)


def _download(name: str, file: str, revision: str | None = None) -> Path:
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        return Path(hf_hub_download(name, file, revision=revision)).parent
    except Exception as error:  # the client lets those of its HTTP library through
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
        raise UnavailableError(f"could not download {name}: {reason}") from error
