from django.urls import path, re_path

from dashboard.views import audit, members, operations, signing_in, users

urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign-in"),
    path("sign-out/", signing_in.SignOut.as_view(), name="sign-out"),
    path("password/", signing_in.Password.as_view(), name="password"),
    path("me/", signing_in.me, name="me"),
    path("me/second-factor/", signing_in.change_second_factor, name="second-factor"),
    path("me/second-factor.png", signing_in.second_factor_picture, name="second-factor-picture"),
    path("me/tokens/", signing_in.change_tokens, name="tokens"),
    path("admin/users/", users.user_list, name="users"),
    path("admin/jobs/", operations.jobs, name="jobs"),
    re_path(r"^health/?$", operations.health, name="health"),
    path("admin/log/", audit.installation_log, name="installation-log"),
    path("cases/<int:pk>/members/", members.members, name="members"),
    path("cases/<int:pk>/rename/", members.rename, name="rename-case"),
    path("cases/<int:pk>/delete/", members.delete, name="delete-case"),
    path("cases/<int:pk>/audit/", audit.case_log, name="audit"),
]
