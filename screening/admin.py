"""The site admin's pages. Decisions and the paper trail are left out: no one edits those."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialApp, SocialToken
from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from screening.accounts import admin as accounts
from screening.actions.jobs import retry_now
from screening.actions.team.admins import place
from screening.models.accounts import User
from screening.models.jobs import Job
from screening.models.projects import Membership, Project, Role

admin.site.site_header = admin.site.site_title = "Winnow admin"
admin.site.login = accounts.login  # type: ignore[method-assign]
admin.site.unregister([Authenticator, EmailAddress, Group, SocialApp, SocialToken])
admin.site.register(Authenticator, accounts.TwoFactorAdmin)
admin.site.register(EmailAddress, accounts.AddressAdmin)
admin.site.register(User, accounts.UserAdmin)


class AccountField(forms.ModelChoiceField):
    def label_from_instance(self, user: Any) -> str:
        return f"{user.name} ({user.email})" if user.name else user.email


class MemberForm(forms.ModelForm):
    user = AccountField(User.objects.filter(is_active=True).order_by("name", "email"))
    role = forms.ChoiceField(choices=Role.choices, initial=Role.LEAD)


class MemberFormSet(forms.BaseInlineFormSet):
    def validate_unique(self) -> None:
        """A new row may name one of the project's reviewers, to make them a lead."""


class MembershipInline(admin.TabularInline):
    """Lets an admin give a project a new lead when its own has gone."""

    model, form, formset = Membership, MemberForm, MemberFormSet
    verbose_name = "member"
    verbose_name_plural = "members (to make a reviewer a lead, add them again as one)"
    fields = ["user", "role"]
    extra = 0
    can_delete = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return Membership.objects.active()

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Project)
class ProjectAdmin(admin.ModelAdmin):
    list_display = ["name", "id", "citation_count", "created_at"]
    search_fields = ["name"]
    fields = ("name", "citation_count", "created_at")
    readonly_fields = fields
    inlines = [MembershipInline]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # its lead does that; the admin's confirmation would list its citations and notes

    def save_model(self, request: HttpRequest, obj: Project, form: Any, change: bool) -> None:
        """Nothing here is editable, and a save would write back counts that a worker may have changed."""

    def save_formset(self, request: Any, form: Any, formset: Any, change: bool) -> None:
        for added in formset.save(commit=False):
            place(request.user, form.instance, added.user, added.role)


class JobState(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [("failed", "Failed"), ("due", "Waiting for a worker")]

    def queryset(self, request: HttpRequest, queryset: Any) -> QuerySet[Job]:
        return {"failed": queryset.exclude(error=""), "due": queryset.due()}.get(self.value() or "", queryset)


@admin.register(Job)
class JobAdmin(admin.ModelAdmin):
    list_display = ["kind", "project", "queue", "state", "attempts", "error", "not_before", "finished_at"]
    list_filter = [JobState, "queue", "kind"]
    list_select_related = ["project"]
    list_display_links = None
    ordering = ["-error", "-not_before"]
    actions = ["retry"]

    def state(self, job: Job) -> str:
        if job.lease:
            return "Running"
        if job.error:
            return "Failed, will be retried" if job.is_pending else "Failed"
        return "Waiting" if job.is_pending else "Done"

    @admin.action(description="Retry now")
    def retry(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        for job in queryset:
            retry_now(job)
        self.message_user(request, "They will run as soon as a worker is free.")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # its work would never be done
