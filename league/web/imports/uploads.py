"""Bringing in a roster or results: choose the file, look over what it would do, and import it."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from league.access import Access
from league.errors import Refused
from league.files.tables.decoding import ENCODINGS
from league.imports import uploads
from league.imports.planning.names import NearMiss
from league.imports.running import begin, receive
from league.imports.samples import sample_table
from league.imports.uploads import SHOWN, all_imports, preview_rows
from league.models import Import, ImportRow
from league.web.access import account, allow
from league.web.forms import posted, refusals_on
from league.web.imports.forms import ChoicesForm, UploadForm

ROWS_ON_A_PAGE = 100


@allow(Access.DIRECTOR, receipt=False)
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    page = Paginator(all_imports(), 20).get_page(request.GET.get("page"))
    return render(request, "imports/imports.html", {"page": page, "kinds": list(Import.Kind)})


@allow(Access.DIRECTOR, receipt=False)
def choose_file(request: HttpRequest, kind: str) -> HttpResponse:
    form = UploadForm(_kind(kind), posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(receive(account(request), kind, **form.cleaned_data))
    return render(request, "imports/choose.html", {"form": form, "kind": _kind(kind)})


@allow(Access.DIRECTOR, receipt=False)
@require_safe
def template(request: HttpRequest, kind: str, suffix: str) -> HttpResponse:
    return sample_table(_kind(kind)).saved_as(suffix).response()


@allow(Access.DIRECTOR, receipt=False)
def preview(request: HttpRequest, import_id: int) -> HttpResponse:
    upload = get_object_or_404(all_imports(), pk=import_id)
    if upload.busy:
        uploads.rescue_imports(Import.objects.filter(pk=import_id))
    form = ChoicesForm.of(upload, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(begin(uploads.answer(account(request), upload, **form.cleaned_data)))
    faults_first = ImportRow.Fate.FAULT if upload.counts.get(ImportRow.Fate.FAULT) else "all"
    show = request.GET.get("show", faults_first)
    context = {
        "upload": upload,
        "form": form,
        "encodings": ENCODINGS | {upload.encoding: ENCODINGS.get(upload.encoding, upload.encoding)},
        "show": show if show in SHOWN else "all",
        "near_misses": [NearMiss(*miss) for miss in upload.near_misses] if upload.counts else [],
        "page": Paginator(preview_rows(upload, show), ROWS_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "imports/preview.html", context)


@allow(Access.DIRECTOR, receipt=False)
@require_POST
def answer(request: HttpRequest, import_id: int) -> HttpResponse:
    """Check a file again, with any answer on its dates, its encoding or which names are the same."""
    upload = get_object_or_404(all_imports(), pk=import_id)
    day_first = {"day": True, "month": False}.get(request.POST.get("first", ""), upload.day_first)
    accept = _checked(request) if "names" in request.POST else None
    choices = {"day_first": day_first, "encoding": request.POST.get("encoding", upload.encoding)}
    return redirect(begin(uploads.answer(account(request), upload, accept=accept, **choices)))


@allow(Access.DIRECTOR, receipt=False)
@require_POST
def confirm(request: HttpRequest, import_id: int) -> HttpResponse:
    upload = get_object_or_404(all_imports(), pk=import_id)
    accepted = {index for index, miss in enumerate(upload.near_misses) if NearMiss(*miss).accepted}
    if upload.status == Import.Status.READY and _checked(request) != accepted:
        # Check marks that were never previewed must be neither lost nor applied unseen.
        return redirect(begin(uploads.answer(account(request), upload, accept=_checked(request))))
    return redirect(begin(uploads.confirm_import(account(request), upload)))


@allow(Access.DIRECTOR, receipt=False)
@require_POST
def discard(request: HttpRequest, import_id: int) -> HttpResponse:
    uploads.discard_import(account(request), get_object_or_404(all_imports(), pk=import_id))
    return redirect("imports")


def _checked(request: HttpRequest) -> set[int]:
    try:
        return set(map(int, request.POST.getlist("accept")))
    except ValueError:
        raise Refused("This import has no such near miss.") from None


def _kind(name: str) -> Import.Kind:
    if name not in Import.Kind.values:
        raise Http404
    return Import.Kind(name)
