from django.urls import path

from dashboard.views import graph, links

urlpatterns = [
    path("cases/<int:pk>/links/", links.link_list, name="links"),
    path("cases/<int:pk>/common/", links.common, name="common"),
    path("cases/<int:pk>/graph/", graph.graph, name="graph"),
    path("cases/<int:pk>/graph/graphml/", graph.graph_file, name="graphml"),
    path("accounts/<int:pk>/link/", links.link, name="link"),
]
