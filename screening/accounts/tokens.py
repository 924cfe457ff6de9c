from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from screening.actions.accounts import token_digest
from screening.models.accounts import ApiToken, User


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = (
            ApiToken.objects.select_related("user")
            .filter(digest=token_digest(key), user__is_active=True)
            .first()
        )
        if token is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        return token.user, token
