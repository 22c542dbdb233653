import typer

from training.duel import duel
from training.train import train

app = typer.Typer(add_completion=False)
app.command()(train)
app.command()(duel)
app(prog_name="python -m training")
