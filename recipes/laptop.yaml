# The smallest model, on the model-written questions in this repository. It needs no GPU and no teacher.
# To train on your own tables, list your questions file or DuckDB file under `questions`.
model: HuggingFaceTB/SmolLM2-135M-Instruct
questions: [default/written]
test_limit: 60
# This recipe teaches no thinking, and the untrained model would generate up to the token limit.
settings: {thinking_tokens: 48}
data: {held_out: 0.25}
sft: {lora_rank: 0, learning_rate: 2.0e-4, epochs: 2, pack_tokens: 400, save_steps: 100, bfloat16: true}
split: {tries: 8, most: 96}
rl:
  lora_rank: 0
  bfloat16: true
  easy_steps: 2
  easy_questions: 4
  easy_rollouts: 4
  easy_learning_rate: 3.0e-6
  hard_steps: 8
  hard_questions: 4
  hard_rollouts: 4
  hard_learning_rate: 3.0e-6
  max_tokens: 64
  micro_batch: 16
