# TableReasoner's fine-tuning at the paper's settings. Pass --data with the directory that holds databench.
model: Qwen/Qwen2.5-32B-Instruct
questions: [databench]
settings: {backend: vllm, effort: thorough, without: thinking}
teacher: {backend: openai, base_url: "http://localhost:8000/v1", model: Qwen/Qwen2.5-72B-Instruct}
data: {refinement: true, tries: 5}
sft: {lora_rank: 8, learning_rate: 5.0e-6, epochs: 5, pack_tokens: 1, packs_per_step: 32, bfloat16: true}
