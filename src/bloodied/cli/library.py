"""`bloodied library`: the user's own creatures, kept beside the bestiary."""

import typer

app = typer.Typer(help="Keep, search and remove creatures in your library.", no_args_is_help=True)
