"""The network that `tune` trains against the transformers library's, on the same weights."""

import pytest

from code4logic.models.fetch import checkpoint, hub_name

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from code4logic.tune import network  # noqa: E402

pytestmark = [pytest.mark.model, pytest.mark.tune]

TEXTS = [
    "You can get the grant if you are over 66 and live in Wales, even if you still work.",
    "Cats purr.",
    "A tenant who pays late owes a fee, unless the landlord has agreed otherwise in writing.",
]
RANK, ALPHA = 2, 6


@pytest.fixture(scope="module")
def reference():
    """Each text alone through the library's model, with the LoRA matrices merged into it."""
    folder = checkpoint(hub_name("135M"))
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    torch.manual_seed(0)
    weights, merged = {}, {}
    for name, layer in model.requires_grad_(False).model.named_modules(prefix="model"):
        if isinstance(layer, torch.nn.Linear):
            a = (torch.randn(RANK, layer.in_features) * 0.02).requires_grad_()
            b = (torch.randn(layer.out_features, RANK) * 0.02).requires_grad_()
            weights |= {f"{name}.lora_A.default.weight": a, f"{name}.lora_B.default.weight": b}
            merged[f"{name}.weight"] = layer.weight + ALPHA / RANK * b @ a
    row, loss = network.PackedRow([], [], []), 0
    for text in TEXTS:
        *tokens, last = tokenizer.encode(text)
        targets = [network.UNSCORED] * 2 + [*tokens, last][3:]
        output = torch.func.functional_call(model, merged, torch.tensor([tokens]))
        loss += torch.nn.functional.cross_entropy(
            output.logits[0], torch.tensor(targets), reduction="sum"
        )
        row.tokens.extend(tokens)
        row.positions.extend(range(len(tokens)))
        row.targets.extend(targets)
    return folder, row, weights, loss.item(), gradient(loss, weights.values())


def gradient(loss, weights):
    return torch.cat([part.flatten() for part in torch.autograd.grad(loss, list(weights))])


@pytest.mark.parametrize(
    ("precision", "loss_error", "gradient_error"),
    [("float32", 1e-5, 1e-3), ("bfloat16", 0.02, 0.15), ("int8", 0.02, 0.2)],
)
def test_loss_and_gradients_are_the_librarys(
    reference, monkeypatch, precision, loss_error, gradient_error
):
    if precision not in ("float32", network.fastest_precision(), network.fastest_float()):
        pytest.skip("this CPU would emulate it")
    monkeypatch.setattr(network, "SPAN", 20)  # so that segments and the row end inside spans
    folder, row, weights, expected_loss, expected = reference
    own = network.PackedNetwork(folder, RANK, ALPHA, torch.device("cpu"), precision)
    assert list(own.weights) == list(weights)  # a checkpoint's optimiser state goes by order
    for name, weight in weights.items():
        own.weights[name].data.copy_(weight)
    loss = own.loss(row)
    found = gradient(loss, own.weights.values())
    assert loss.item() == pytest.approx(expected_loss, rel=loss_error)
    assert (found - expected).norm() < gradient_error * expected.norm()
