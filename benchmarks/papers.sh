#!/usr/bin/env bash
# Both papers' main and ablation tables, on the dev splits, with vLLM on a GPU: benchmarks/papers.sh DATA [OUT]
# A stopped run resumes. STAR and REASONER choose the models; the defaults are the papers' base models.
set -euo pipefail
data=$1 out=${2:-runs/papers}
export TABQL_BACKEND=vllm TABQL_EFFORT=thorough

score() {
    echo "== $1"
    tabql eval "$data/$2" --out "$out/$1.jsonl" "${@:3}"
}

export TABQL_MODEL=${REASONER:-Qwen/Qwen2.5-32B-Instruct}
score reasoner-voting databench --without thinking --peer "$(dirname "$0")/baseline.py"
score reasoner databench --without thinking,vote
for stage in describe parse link focus refine reflect summary; do
    score "reasoner-without-$stage" databench --without "thinking,vote,$stage"
done

export TABQL_MODEL=${STAR:-Qwen/Qwen3-8B}
for set in wtq hitab finqa tabmwp tabfact; do
    score "star-one-rollout-$set" $set --without programs --rollouts 1
    score "star-$set" $set --without programs,checks
    score "fused-$set" $set
done
