import pytest


@pytest.mark.model
def test_packed_rollouts_have_the_scores_and_gradients_of_trl(tiny_model_directory, tmp_path):
    import torch
    from datasets import Dataset
    from trl import GRPOConfig, GRPOTrainer

    from tabql.training.packed_grpo import PackedGrpoTrainer

    config = GRPOConfig(tmp_path, use_cpu=True, bf16=False, temperature=0.7, report_to="none")
    trainer = PackedGrpoTrainer(str(tiny_model_directory), lambda **_: [], config, Dataset.from_dict({"prompt": ["x"]}))
    # Three left-padded prompt tokens, then three completion tokens. The last rollout is masked as truncated.
    input_ids = torch.tensor([[5, 6, 7, 8, 9, 0], [5, 6, 7, 8, 10, 11], [0, 5, 12, 8, 0, 0], [5, 6, 7, 13, 14, 15]])
    arguments = (trainer.model, input_ids, ((input_ids > 0) & (input_ids < 13)).long(), 3)
    actual = trainer._get_per_token_logps_and_entropies(*arguments, 3, compute_entropy=True)
    expected = GRPOTrainer._get_per_token_logps_and_entropies(trainer, *arguments, compute_entropy=True)
    assert torch.allclose(torch.stack(actual[:2]), torch.stack(expected[:2]), atol=1e-4)
    weights = trainer.model.get_input_embeddings().weight
    gradients = (torch.autograd.grad(scores[0].sum(), weights)[0] for scores in (actual, expected))
    assert torch.allclose(*gradients, atol=1e-4)
