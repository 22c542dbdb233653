import typer

from training.duel import duel
from training.levels import levels
from training.refine import refine, sieve
from training.train import train

app = typer.Typer(add_completion=False)
app.command()(train)
app.command()(sieve)
app.command()(refine)
app.command()(levels)
app.command()(duel)
app(prog_name="python -m training")
