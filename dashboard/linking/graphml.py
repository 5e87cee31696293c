"""A graph as GraphML, which Gephi, yEd and Cytoscape open."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dashboard.linking.graph import Edge, Graph, Node

_FIELDS = {"node": ("label", "type", "detail"), "edge": ("type", "label")}
# XML 1.0 has no way to write these, not even escaped.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def graphml(graph: Graph) -> bytes:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for part, fields in _FIELDS.items():
        for field in fields:
            SubElement(root, "key", {"id": f"{part}_{field}", "for": part, "attr.name": field, "attr.type": "string"})
    body = SubElement(root, "graph", edgedefault="undirected")
    for node in graph.nodes.values():
        _describe(SubElement(body, "node", id=node.id), node)
    for edge in graph.edges.values():
        _describe(SubElement(body, "edge", source=edge.source, target=edge.target), edge)
    indent(root)
    written: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return written


def _describe(element: Element, record: Node | Edge) -> None:
    for field in _FIELDS[element.tag]:
        text = _UNWRITABLE.sub("\ufffd", getattr(record, field))
        SubElement(element, "data", key=f"{element.tag}_{field}").text = text
