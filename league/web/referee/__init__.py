"""The referee's pages. All that has been tapped is in the address, and each tap is a link to the next one."""

from league.web.referee import attached, quick, replaying

urlpatterns = [*quick.urlpatterns, *replaying.urlpatterns, *attached.urlpatterns]
