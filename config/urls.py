from django.urls import include, path

from dashboard.views import accounts, cases, demo, identifiers, profiles, providers, review, threads, timelines

urlpatterns = [
    path("", cases.case_list, name="cases"),
    path("demo/", demo.load_demo, name="demo"),
    path("cases/<int:pk>/", providers.providers, name="providers"),
    path("cases/<int:pk>/identifiers/", identifiers.identifier_list, name="identifiers"),
    path("cases/<int:pk>/accounts/", accounts.account_list, name="accounts"),
    path("cases/<int:pk>/threads/", threads.thread_list, name="threads"),
    path("providers/<int:pk>/", profiles.profile, name="profile"),
    path("providers/<int:pk>/timeline/", timelines.provider_timeline, name="timeline"),
    path("providers/<int:pk>/values/<slug:key>/", timelines.evidence, name="evidence"),
    path("accounts/<int:pk>/", timelines.account_timeline, name="account"),
    path("accounts/<int:pk>/verdict/", accounts.verdict, name="verdict"),
    path("identifiers/<int:pk>/", identifiers.identifier, name="identifier"),
    path("threads/<int:pk>/", threads.thread, name="thread"),
    path("posts/<int:pk>/", threads.post, name="post"),
    path("posts/<int:pk>/thread/", threads.post_in_thread, name="post-in-thread"),
    path("cases/<int:pk>/review/", review.queue, name="review"),
    path("", include("dashboard.urls.access")),
    path("", include("dashboard.urls.correcting")),
    path("", include("dashboard.urls.lexicon")),
    path("", include("dashboard.urls.versions")),
    path("", include("dashboard.urls.importing")),
    path("", include("dashboard.urls.searching")),
    path("", include("dashboard.urls.linking")),
    path("", include("dashboard.urls.watching")),
    path("", include("dashboard.urls.reporting")),
    path("", include("dashboard.api.urls")),
]
