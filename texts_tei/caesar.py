"""Caesar's two commentaries and the three anonymous wars, from Perseus."""

from sutura.formats.running import RunningText
from sutura.formats.tei.edition import add_edition
from sutura.formats.tei.parsing import parse
from sutura.text import Text
from sutura.texts_tei import CATALOGUE, Source

_FILES = {
    "BG": "phi0448/phi001/phi0448.phi001.perseus-lat2",
    "BC": "phi0448/phi002/phi0448.phi002.perseus-lat2",
    "BAlex": "phi0428/phi001/phi0428.phi001.perseus-lat1",
    "BAfr": "phi0426/phi001/phi0426.phi001.perseus-lat1",
    "BHisp": "phi0430/phi001/phi0430.phi001.perseus-lat1",
}


def build(source: Source) -> Text:
    running = RunningText()
    for war, name in _FILES.items():
        add_edition(parse(source(f"PerseusDL/canonical-latinLit/data/{name}.xml")), war, running)
    return running.build(**CATALOGUE["caesar"].about())
