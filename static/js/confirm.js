// This page answers a form, so coming back to it would have the browser offer to send that form again.
// Its place in the history goes to the page that the form was on.
"use strict";

history.replaceState(null, "", document.getElementById("leave").href);
