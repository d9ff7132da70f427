"""plotly.js, from the installed `plotly` package. Nothing comes from a CDN."""

import re
from importlib.resources import files


def plotly_script() -> str:
    """Without the step that injects its maps' style sheet, which the page's policy would refuse."""
    script = (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
    return re.sub(r'!document\.getElementById\("[0-9a-f]{64}"\)', "false", script)
