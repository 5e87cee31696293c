from dashboard.models import Case, Provider


def update_facets(case: Case, provider: Provider) -> None:
    """Called with the case locked, once the provider's profile is saved."""
