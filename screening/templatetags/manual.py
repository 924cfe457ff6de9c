from django import template

from screening import manual

register = template.Library()


@register.simple_tag(takes_context=True)
def help_url(context: template.Context) -> str:
    """The part of the manual that fits this page. A page for an error may have no request or route."""
    route = getattr(context.get("request"), "resolver_match", None)
    is_lead = context["member"].is_lead if context.get("project") else None
    return manual.url_for(route.url_name if route else "", is_lead=is_lead)
