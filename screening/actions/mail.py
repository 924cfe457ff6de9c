"""Mail that nothing depends on: the pages say the same."""

import logging

from django.conf import settings
from django.core.mail import send_mail

logger = logging.getLogger(__name__)


def send(address: str, subject: str, body: str) -> bool:
    """Returns whether a mail server took it."""
    if not (address and settings.MAIL_IS_SET_UP):
        return False
    subject = " ".join(f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{subject}".split())
    try:
        send_mail(subject, body, None, [address])
    except (OSError, ValueError) as error:  # smtplib's errors are OSErrors
        logger.warning("The mail server did not take a message: %s", error)
        return False
    return True
