import pytest


@pytest.mark.model
def test_packed_examples_have_the_logits_of_separate_ones(tiny_model_directory):
    import torch
    from transformers import AutoModelForCausalLM

    from tabql.training.packing import TokenizedExample, collate_pack, pack_examples

    model = AutoModelForCausalLM.from_pretrained(tiny_model_directory)
    [pack] = pack_examples(
        [TokenizedExample((5, 6, 7, 8), (9, 10)), TokenizedExample((5, 6, 7, 11, 12), (13,))], 100, 0
    )
    packed_batch, *separate_batches = (collate_pack([examples]) for examples in (pack, pack[:1], pack[1:]))
    assert packed_batch.pop("labels").tolist() == [[token for example in pack for token in example.completion]]
    expected = [model(batch["input_ids"]).logits[:, batch["logits_to_keep"]] for batch in separate_batches]
    assert torch.allclose(model(**packed_batch).logits, torch.cat(expected, dim=1), atol=1e-5)
