from django.apps import AppConfig
from django.db.backends.signals import connection_created

from dashboard.connections import set_up


class DashboardConfig(AppConfig):
    name = "dashboard"

    def ready(self) -> None:
        connection_created.connect(set_up)
