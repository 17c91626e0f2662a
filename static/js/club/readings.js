// This page answers a form. Replacing its history entry lets Back load the form afresh, rather than send it again.
history.replaceState(null, "", location.href);
document.querySelector(".readings").scrollIntoView();
