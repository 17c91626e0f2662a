"""The director's pages for backups."""

from django import forms
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.access import Access
from league.files import backups
from league.web.access import account, allow, is_confirmed
from league.web.forms import posted, refusals_on


class BackupForm(forms.Form):
    archive = forms.FileField(label="A backup from elsewhere")


@allow(Access.DIRECTOR, receipt=False)
def all_backups(request: HttpRequest) -> HttpResponse:
    form = BackupForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            backups.receive_backup(account(request), form.cleaned_data["archive"].chunks())
            messages.success(
                request, "That backup is sound, and is first in the list. It is not restored yet."
            )
            return redirect("backups")
    return render(request, "club/backups.html", {"form": form, "backups": backups.stored_backups()})


@allow(Access.DIRECTOR, receipt=False)
@require_POST
def make(request: HttpRequest) -> HttpResponse:
    backups.make_backup(account(request), key=request.POST.get("csrfmiddlewaretoken", ""))
    messages.success(
        request, "The backup is made. Download it, and keep it somewhere other than this computer."
    )
    return redirect("backups")


@allow(Access.DIRECTOR, receipt=False)
@never_cache
def download(request: HttpRequest, name: str) -> FileResponse:
    backup = _get_backup(name)
    return FileResponse(
        backups.open_complete(backup),
        as_attachment=True,
        filename=backup.download_name,
        content_type="application/octet-stream",
    )


@allow(Access.DIRECTOR, receipt=False)
@require_POST
def restore(request: HttpRequest, name: str) -> HttpResponse:
    backups.restore_backup(account(request), _get_backup(name), confirmed=is_confirmed(request))
    messages.success(request, "The backup is restored. What it replaced is kept as a backup of its own.")
    return redirect("front")


def _get_backup(name: str) -> backups.Backup:
    if backup := backups.find_backup(name):
        return backup
    raise Http404
