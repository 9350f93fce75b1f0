"""The desk's map: `chart` lays one out, `position` lists what stands on it, and `marks` draws an answer."""
