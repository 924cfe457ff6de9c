from django.db.models import QuerySet
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from screening import prepared
from screening.actions.team.accounts import token_digest
from screening.models.accounts import ApiToken, User


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        if found := _tokens(token_digest(key)):
            return found[0].user, found[0]
        raise AuthenticationFailed("This token is unknown or has been revoked.")


@prepared.select
def _tokens(digest: str) -> QuerySet[ApiToken]:
    return ApiToken.objects.select_related("user").filter(digest=digest, user__is_active=True)
