"""How a book's maps and counters are drawn, and what a click on them asks. Types decide what the legend leaves out."""

from .reading import LEGEND, Legend, check_legend, legend_of

__all__ = ["LEGEND", "Legend", "check_legend", "legend_of"]
