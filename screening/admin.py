"""The site admin's pages. Decisions and the paper trail are left out: no one edits those."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from screening.models.accounts import User
from screening.models.projects import Membership, Project

admin.site.site_header = admin.site.site_title = "Winnow admin"
admin.site.unregister(Group)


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
