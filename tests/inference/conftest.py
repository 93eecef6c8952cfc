import pytest
from support.runs import run_tiny


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """Trained long enough that texts differ and end, and then moved. `plain` is BART without graph layers."""
    folder = tmp_path_factory.mktemp("generate")
    longer = ["precision=fp32", "stages.planner.steps=150"]
    longer += [
        f"stages.{stage}.{key}"
        for stage in ("finetune", "realizer")
        for key in ("steps=400", "learning_rate=5e-3")
    ]
    run_tiny(folder / "run", *longer)
    others = [
        f"stages.{stage}=null" for stage in ("graph", "ground", "transe", "pretrain", "planner", "realizer")
    ]
    run_tiny(folder / "plain", *longer, *others, "stages.finetune.graph={encoder: false, decoder: false}")
    (folder / "plain/finetune").rename(folder / "run/plain")
    return (folder / "run").rename(folder / "moved")
