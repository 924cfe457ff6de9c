from tests.fake_chat import chat
from tests.fake_web import web

__all__ = ["chat", "web"]
