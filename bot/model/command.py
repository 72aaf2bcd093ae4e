"""condorbot model."""

import click

from bot.model.loading import TOKENIZER, NoModel, head_for, open_encoder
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
    from handlers.language.classifier.training import Training, read_lessons

    default, lessons = LanguageSettings(), read_lessons()
    try:
        _download(default)
        encoder = open_encoder(default)
        for files, phrasings in lessons.items():
            training = Training(phrasings)
            ngram_head, encoder_head = training.ngram_head, training.encoder_head(encoder)
            ngram_head.write(files.ngram)
            encoder_head.write(files.encoder)
    except (NoModel, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Trained on {sum(len(own) for each in lessons.values() for own in each.values()):,} phrasings.")


def make_ready(settings: LanguageSettings) -> str:
    """Raises ClickException."""
    from handlers.language.classifier.heads import NgramHead
    from handlers.language.classifier.training import Training, read_lessons

    try:
        _download(settings)
        encoder = open_encoder(settings)
        for files, phrasings in read_lessons().items():
            try:
                head_for(encoder, files, NgramHead.read(files.ngram), settings.place)
            except NoModel:
                Training(phrasings).encoder_head(encoder).write(files.own(settings.place))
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
