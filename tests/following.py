"""Reading what Python has worked out for every stop of a slider."""

import json


def ahead(text, thumbs):
    """What thumb.js picks, with the thumbs at these values."""
    sent = json.loads(text)

    def pick(value):
        if isinstance(value, list):
            return [*map(pick, value)]
        if not isinstance(value, dict):
            return value
        if "along" not in value:
            return {name: pick(item) for name, item in value.items()}
        place = sent["stops"][value["along"]].index(thumbs[value["along"]])
        return pick(value["values"][value["places"][place] if value["places"] else place])

    return pick(sent["content"])
