"""condorbot model."""

import click

from bot.model.loading import OWN_HEAD, TOKENIZER, NoModel, head_for, open_encoder
from bot.terminal.options import config_option
from handlers.core.sections.language import LanguageSettings
from handlers.core.settings import Settings


@click.group()
def model() -> None:
    """Set up the model that understands people's own words."""


@model.command()
@config_option
def fetch(settings: Settings) -> None:
    """Download the model, unless its folder has it, and make it ready."""
    click.echo(make_ready(settings.language))


@model.command()
def train() -> None:
    """Train the shipped classifier again, after a change to the phrasings."""
    from handlers.language.classifier.heads import ENCODER_HEAD, NGRAM_HEAD
    from handlers.language.classifier.training import Training, read_phrasings

    default, phrasings = LanguageSettings(), read_phrasings()
    try:
        _download(default)
        encoder, training = open_encoder(default), Training(phrasings)
        ngram_head, encoder_head = training.ngram_head(), training.encoder_head(encoder)
        ngram_head.write(NGRAM_HEAD)
        encoder_head.write(ENCODER_HEAD)
    except (NoModel, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Trained on {sum(map(len, phrasings.values())):,} phrasings.")


def make_ready(settings: LanguageSettings) -> str:
    """Raises ClickException."""
    from handlers.language.classifier.heads import NGRAM_HEAD, NgramHead
    from handlers.language.classifier.training import Training, read_phrasings

    try:
        _download(settings)
        encoder = open_encoder(settings)
        try:
            head_for(encoder, NgramHead.read(NGRAM_HEAD), settings.place)
        except NoModel:
            Training(read_phrasings()).encoder_head(encoder).write(settings.place / OWN_HEAD)
    except (NoModel, OSError) as error:
        raise click.ClickException(str(error)) from error
    return f"The model is ready in {settings.place}."


def _download(settings: LanguageSettings) -> None:
    for name in (name for name in (TOKENIZER, settings.file) if not (settings.place / name).exists()):
        from huggingface_hub import hf_hub_download

        try:
            hf_hub_download(settings.model, name, local_dir=settings.place)
        except Exception as error:  # those of the hub, of its HTTP client and of the file system
            raise NoModel(
                f"I could not fetch {name} of {settings.model} into {settings.place}: {str(error).rstrip('.')}. "
                "You can also copy it there, or name another folder as language.folder."
            ) from error
