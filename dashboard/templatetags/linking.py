from django import template

register = template.Library()


@register.simple_tag
def link_panel(provider: object) -> str:
    return ""
