"""plotly.js, from the installed `plotly` package. Nothing comes from a CDN."""

from importlib.resources import files


def plotly_script() -> str:
    return (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
