# STaR-0.6B at the paper's settings, for four 80 GB GPUs. Pass --data with the directory that holds the three sets.
# The teacher is any strong model behind a server (the paper's is DeepSeek-R1): set TABQL_API_KEY if it needs one.
model: Qwen/Qwen3-0.6B
questions: [wtq, hitab, finqa]
processes: 4
settings: {backend: vllm, effort: thorough, without: programs}
teacher: {backend: openai, base_url: "http://localhost:8000/v1", model: deepseek-ai/DeepSeek-R1}
data: {programs: false, thinking: true, tries: 1, held_out: 0.04}
# 64 examples in each of 4 processes make the paper's batch of 256.
sft: {lora_rank: 0, learning_rate: 1.0e-5, epochs: 3, pack_tokens: 1, packs_per_step: 64, bfloat16: true}
split: {tries: 32, threshold: 0.6}
# The defaults of the two phases are the paper's.
rl: {lora_rank: 0, weight_decay: 0.01, bfloat16: true}
