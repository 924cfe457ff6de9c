"""The discussion of a conflict, and the proposals by which its voters reach consensus."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.deciding import discussions
from screening.api.base import OfFullTexts
from screening.api.conflicts import CaseSerializer, CommentSerializer, ResolverView, RulingSerializer
from screening.api.full_text_decisions import FullTextCaseSerializer, FullTextVerdictSerializer
from screening.models.discussions import MAX_COMMENT_LENGTH
from screening.queries.deciding.cases import conflict_cases
from screening.queries.deciding.discussions import discussion


class CommentTextSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=MAX_COMMENT_LENGTH)


class FullTextProposalSerializer(FullTextVerdictSerializer):
    passage: Any = None
    page: Any = None


class Comments(ResolverView):
    @extend_schema(summary="A conflict's discussion, oldest first", responses=CommentSerializer(many=True))
    def get(self, request: Request, citation_id: int) -> Response:
        return self.page(discussion(self.stage, self.member, self.citation(citation_id)), CommentSerializer)

    @extend_schema(
        summary="Comment on a conflict; safe to repeat",
        request=CommentTextSerializer,
        responses={201: CommentSerializer},
    )
    def post(self, request: Request, citation_id: int) -> Response:
        citation = self.citation(citation_id)
        made = discussions.comment(self.stage, self.member, citation, **self.validated(CommentTextSerializer))
        return Response(CommentSerializer(made).data, status=201)


class Proposal(ResolverView):
    takes: type[serializers.Serializer] = RulingSerializer
    gives: type[serializers.Serializer] = CaseSerializer

    @extend_schema(
        summary="Propose a ruling by consensus, or agree by sending the same",
        request=RulingSerializer,
        responses=CaseSerializer,
    )
    def put(self, request: Request, citation_id: int) -> Response:
        citation = self.citation(citation_id)
        discussions.propose(self.stage, self.member, citation, **self.validated(self.takes))
        return Response(self.gives(conflict_cases(self.stage, self.member, [citation])[0]).data)

    @extend_schema(summary="Withdraw your proposal", responses={204: None})
    def delete(self, request: Request, citation_id: int) -> Response:
        discussions.withdraw_proposal(self.stage, self.member, self.citation(citation_id))
        return Response(status=204)


class FullTextComments(OfFullTexts, Comments):
    pass


@extend_schema_view(put=extend_schema(request=FullTextProposalSerializer, responses=FullTextCaseSerializer))
class FullTextProposal(OfFullTexts, Proposal):
    takes = FullTextProposalSerializer
    gives = FullTextCaseSerializer


_CITATION = "projects/<int:project_id>/citations/<int:citation_id>/"
_FULL_TEXT = "projects/<int:project_id>/full-texts/<int:full_text_id>/"
urlpatterns = [
    path(f"{_CITATION}comments/", Comments.as_view(), name="comments"),
    path(f"{_CITATION}proposal/", Proposal.as_view(), name="proposal"),
    path(f"{_FULL_TEXT}comments/", FullTextComments.as_view(), name="full_text_comments"),
    path(f"{_FULL_TEXT}proposal/", FullTextProposal.as_view(), name="full_text_proposal"),
]
