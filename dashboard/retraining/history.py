"""The chart of a case's versions and their scores."""

from typing import Any

from plotly.graph_objects import Layout, Scatter

from dashboard.models import Retraining
from dashboard.retraining.report import PARTS
from extraction.training.gate import CORPUS, REVIEWED, ROLES

_STYLES = {
    REVIEWED: ("accent", "circle", "solid"),
    CORPUS: ("muted", "square", "dash"),
    ROLES: ("good", "diamond", "dot"),
}


def history_chart(retrainings: list[Retraining]) -> dict[str, Any] | None:
    """From the oldest, after the model that it was compared with. The page's script adds the colours of its theme."""
    if not retrainings:
        return None
    points = [
        (retrainings[0].compared_with, retrainings[0], "before"),
        *((one.model, one, "after") for one in retrainings),
    ]
    lines = []
    for part, (colour, symbol, dash) in _STYLES.items():
        name = PARTS[part][0]
        scores = [
            one.comparisons[part]["overall"][side] if part in one.comparisons else None for _, one, side in points
        ]
        if any(score is not None for score in scores):
            line = Scatter(
                name=name,
                meta=colour,
                visible="legendonly" if part == ROLES else True,  # it lies far lower, and would flatten the others
                x=[model.version for model, _, _ in points if model],
                y=scores,
                mode="lines+markers",
                marker={"symbol": symbol, "size": 8},
                line={"dash": dash, "width": 1.5},
                hovertemplate=f"{name}: %{{y:.3f}}<extra></extra>",
            )
            lines.append(line.to_plotly_json())
    layout = Layout(
        height=170,
        showlegend=True,
        margin={"l": 55, "r": 10, "t": 24, "b": 28},
        legend={"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"},
        xaxis={"type": "category", "fixedrange": True, "showgrid": False, "automargin": True},
        yaxis={"title": {"text": "Score"}, "fixedrange": True, "tickformat": ".3~f"},
    )
    return {"data": lines, "layout": layout.to_plotly_json()}
