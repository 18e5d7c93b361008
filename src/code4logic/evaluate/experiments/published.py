"""The figures of Liu (NAACL 2025), in percent, as that paper gives them. None was measured here."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Published:
    source: str
    columns: tuple[str, ...]
    rows: dict[str, tuple[float, ...]]
    unlike: str
    """Why these figures and ours are not like for like."""


_LE = ("FOLIO LE", "MALLS LE")
_UNLIKE_LE = (
    "the paper samples models of 6 billion parameters and more, with 3 or 5 demonstrations for "
    "each basis function drawn from both training sets together, and does not say which of "
    "FOLIO's sentences it scores"
)
_UNLIKE_DIRECT = "its prompted baselines have other prompts and demonstrations than `direct`"

PUBLISHED = {
    "table1": Published(
        "Table 1",
        _LE,
        {
            "CODE4LOGIC, GPT-3.5": (92.67, 90.92),
            "CODE4LOGIC, CodeGeeX2": (84.77, 85.81),
            "text prompt, GPT-4": (85.53, 84.38),
            "text prompt, GPT-3.5": (83.53, 82.72),
            "text prompt, Claude-1": (74.47, 77.46),
            "text prompt, Flan-T5": (70.67, 68.45),
            "text prompt, CodeGeeX2": (56.71, 57.83),
            "LogicLLaMA, supervised": (84.90, 81.34),
            "Symbol-LLM 7b, supervised": (90.58, 88.88),
            "Symbol-LLM 7b single SFT, supervised": (90.81, 89.24),
            "Symbol-LLM 13b, supervised": (90.65, 89.50),
            "Symbol-LLM 13b single SFT, supervised": (91.59, 89.41),
        },
        _UNLIKE_LE,
    ),
    "table2": Published(
        "Table 2",
        _LE,
        {
            "CodeGeeX2, full prompt": (84.77, 85.81),
            "CodeGeeX2, no instruction": (30.45, 31.77),
            "CodeGeeX2, instruction as text": (82.68, 83.71),
            "CodeGeeX2, no definitions": (21.78, 20.29),
            "CodeGeeX2, definitions as text": (20.58, 22.81),
            "CodeGeeX2, no demonstrations": (24.61, 22.78),
            "CodeGeeX2, demonstrations as text": (27.64, 23.11),
            "GPT-3.5, full prompt": (92.67, 90.92),
            "GPT-3.5, no instruction": (29.33, 29.61),
            "GPT-3.5, no definitions": (22.82, 23.47),
            "GPT-3.5, no demonstrations": (24.91, 25.19),
        },
        _UNLIKE_LE,
    ),
    "table3": Published(
        "Table 3",
        ("LogicNLI accuracy",),
        {
            "CODE4LOGIC, GPT-3.5": (91.34,),
            "CODE4LOGIC, CodeGeeX2": (85.78,),
            "GPT-3.5, prompted": (82.44,),
            "LLaMA, prompted": (75.87,),
            "Flan-T5, prompted": (70.11,),
            "RoBERTa, supervised": (68.37,),
            "XLNet, supervised": (65.41,),
            "BERT, supervised": (55.92,),
        },
        f"the paper scores all 2,000 test items with other solvers, and {_UNLIKE_DIRECT}",
    ),
    "table4": Published(
        "Table 4",
        ("RuleTaker accuracy",),
        {
            "CODE4LOGIC, GPT-3.5": (61.43,),
            "CODE4LOGIC, CodeGeeX2": (56.36,),
            "GPT-3.5, prompted": (54.74,),
            "Flan-T5, prompted": (51.26,),
            "LLaMA, prompted": (48.89,),
            "Neural Unifier, supervised": (59.73,),
            "RoBERTa, supervised": (53.50,),
        },
        "the paper's test set of 151,911 items is a wider mix than depth-3, depth-5 and NatLang, "
        f"and {_UNLIKE_DIRECT}",
    ),
    "table5": Published(
        "Table 5",
        ("VitaminC accuracy",),
        {
            "CODE4LOGIC, GPT-3.5": (68.39,),
            "CODE4LOGIC, CodeGeeX2": (55.61,),
            "GPT-3.5, prompted": (61.26,),
            "LLaMA, prompted": (57.47,),
            "Flan-T5, prompted": (55.33,),
            "BARTScore, supervised": (64.22,),
            "BLANC, supervised": (55.73,),
            "FactCC, supervised": (54.71,),
        },
        f"the paper scores all 55,197 test items with other solvers, and {_UNLIKE_DIRECT}",
    ),
    "table8": Published(
        "Table 8",
        _LE,
        {
            "GPT-3.5": (92.67, 90.92),
            "CodeLLaMA 7b": (88.62, 87.97),
            "LLaMA 3 8b": (86.31, 86.73),
            "CodeGeeX2": (84.77, 85.81),
        },
        _UNLIKE_LE,
    ),
}
