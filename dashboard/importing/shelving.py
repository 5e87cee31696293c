"""Keeps people's corrections while their posts are out of the case."""

from collections.abc import Collection

from dashboard.models import Case, Correction, Post, ShelvedCorrection, Span


def shelve_corrections(case: Case, posts: Collection[int]) -> None:
    """A correction holds for every post of the same text, so it moves to a repost if one stays."""
    corrections = Correction.objects.filter(post__in=posts)
    for fields in corrections.values(*(field.attname for field in Correction._meta.concrete_fields)):
        post = Post.objects.only("digest", "identity").get(pk=fields.pop("post_id"))
        reposts = Post.objects.filter(digest=post.digest, case=case).exclude(pk__in=posts)
        if fields["part"] != Span.Part.TITLE and (repost := reposts.values_list("pk", flat=True).first()):
            corrections.filter(pk=fields["id"]).update(post=repost)
        else:
            ShelvedCorrection.objects.create(case=case, digest=post.digest, identity=post.identity, fields=fields)


def restore_corrections(case: Case, digests: Collection[str]) -> None:
    """They keep their ids, since a later correction beats an earlier."""
    for shelved in case.shelved_corrections.filter(digest__in=digests):
        posts = Post.objects.filter(digest=shelved.digest, case=case)
        post = posts.filter(identity=shelved.identity).first()
        # The same body may stand under another title.
        if post or shelved.fields["part"] != Span.Part.TITLE:
            Correction.objects.create(post=post or posts.latest("pk"), **shelved.fields)
            shelved.delete()
