"""The graph of accounts and identifiers. Its URL names the opened nodes, so a drawing can be shared and exported."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dashboard import audit
from dashboard.linking.graph import MOST_OPENED, Graph
from dashboard.linking.graphml import graphml
from dashboard.models import Case
from dashboard.views.common import find, signed_in


def graph(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    found = Graph(case, request.GET.getlist("open"))
    context = {
        "case": case,
        "tab": "links",
        "graph": found,
        "query": urlencode({"open": found.opened}, doseq=True),
        "is_full": len(found.opened) >= MOST_OPENED,
        "elements": [
            *({"data": node._asdict()} for node in found.nodes.values()),
            *({"data": {"id": "-".join(ends), **edge._asdict()}} for ends, edge in found.edges.items()),
        ],
    }
    return render(request, "graph.html", context)


def graph_file(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    found = Graph(case, request.GET.getlist("open"))
    audit.record(case, signed_in(request), "export", format="graphml", nodes=len(found.nodes))
    headers = {"Content-Disposition": 'attachment; filename="links.graphml"'}
    return HttpResponse(graphml(found), content_type="application/graphml+xml", headers=headers)
