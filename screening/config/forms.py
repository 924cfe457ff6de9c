from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` render every form, django-allauth's too, in the design system."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
