from django.urls import path

from . import views

urlpatterns = [path("notices", views.Notices.as_view()), path("notices/read", views.ReadNotices.as_view())]
