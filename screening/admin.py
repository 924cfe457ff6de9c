"""The site admin's pages. Decisions and the paper trail are left out: no one edits those."""

from typing import Any

from allauth.socialaccount.models import SocialApp, SocialToken
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from screening.actions.jobs import retry_now
from screening.actions.locking import locked
from screening.actions.team.members import admit
from screening.models.accounts import User
from screening.models.jobs import Job
from screening.models.projects import Membership, Project

admin.site.site_header = admin.site.site_title = "Winnow admin"
admin.site.unregister([Group, SocialApp, SocialToken])


@admin.register(User)
class UserAdmin(DjangoUserAdmin):
    ordering = ["email"]
    list_display = ["email", "name", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_superuser", "is_active"]
    search_fields = ["email", "name"]
    filter_horizontal = []
    fieldsets = [
        (None, {"fields": ["email", "password", "name", "reviews_done", "is_active", "is_superuser"]})
    ]
    add_fieldsets = [(None, {"fields": ["email", "name", "usable_password", "password1", "password2"]})]


class MembershipInline(admin.TabularInline):
    """Lets an admin give a project a new lead when its own has gone."""

    model = Membership
    fields = ["user", "role"]
    extra = 0
    can_delete = False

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
            with locked(form.instance) as project:
                admit(project, added.user, added.role, by=request.user)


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
