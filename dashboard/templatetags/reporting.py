from django import template

register = template.Library()


@register.simple_tag
def notes_panel(provider: object) -> str:
    return ""


@register.simple_tag
def bulletproof_panel(provider: object) -> str:
    return ""
