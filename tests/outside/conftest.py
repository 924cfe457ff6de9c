from tests.fake_web import web

__all__ = ["web"]
