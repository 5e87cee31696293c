"""A graph as GraphML, which Gephi, yEd and Cytoscape open."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dashboard.linking.graph import Edge, Graph, Node
from dashboard.spreadsheets import writable

_FIELDS = {"node": ("label", "type", "detail"), "edge": ("type", "label")}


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
        text = writable(getattr(record, field))
        SubElement(element, "data", key=f"{element.tag}_{field}").text = text
