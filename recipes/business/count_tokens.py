"""Print the mean tokens of a data directory's examples, alone and as `tabql train sft` packs them."""

from pathlib import Path
from statistics import fmean

import click
from transformers import AutoTokenizer

from tabql.models.spec import CPU_MODEL
from tabql.training.data_directory import DataDirectory
from tabql.training.options import SftOptions
from tabql.training.packing import collate_pack, pack_examples
from tabql.training.sft import _tokenize_example


@click.command(help=__doc__)
@click.argument("directory", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", default=CPU_MODEL, show_default=True, help="The model whose tokenizer is used.")
def main(directory: Path, model: str) -> None:
    tokenizer, options = AutoTokenizer.from_pretrained(model), SftOptions()
    examples = [_tokenize_example(tokenizer, example) for example in DataDirectory(directory).read_examples()]
    packs = pack_examples(examples, options.pack_tokens, options.seed)
    packed_count = sum(collate_pack([pack])["input_ids"].shape[1] for pack in packs)
    click.echo(f"{len(examples)} examples in {len(packs)} packs. Mean tokens for each example:")
    click.echo(f"  prompt {fmean(len(example.prompt) for example in examples):.1f}")
    click.echo(f"  completion {fmean(len(example.completion) for example in examples):.1f}")
    click.echo(f"  packed, with each schema once in a pack {packed_count / len(examples):.1f}")


if __name__ == "__main__":
    main()
